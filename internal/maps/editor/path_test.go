package editor_test

import (
	"testing"

	"github.com/coyote/coyote/internal/maps/editor"
)

func TestLocateFollowsEveryKindOfPath(t *testing.T) {
	for _, c := range [][3]string{
		{"cave.tmx", "./a.tsx", "a.tsx"},
		{"maps/cave.tmx", `..\..\a.tsx`, "../a.tsx"},
		{"maps/cave.tmx", `C:\art\a.tsx`, "C:/art/a.tsx"},
		{"maps/cave.tmx", `\\server\share\a.tsx`, "//server/share/a.tsx"},
		{"//server/share/maps/cave.tmx", "../a.tsx", "//server/share/a.tsx"},
		{"/cave.tmx", "a.tsx", "/a.tsx"},
	} {
		if got := editor.Locate(c[0], c[1]); got != c[2] {
			t.Errorf("%s from %s is %s, want %s", c[1], c[0], got, c[2])
		}
	}
}
