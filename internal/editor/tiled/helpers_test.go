package tiled_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/internal/editor"
)

func vec(x, y float64) collide.Vec { return collide.Vec{X: x, Y: y} }

func rect(left, top, right, bottom float64) collide.Rect {
	return collide.Rect{Min: vec(left, top), Max: vec(right, bottom)}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func says(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("the error should say %q: %v", part, err)
		}
	}
}

// eachCell visits the cells that are not empty.
func eachCell(l editor.Layer, visit func(col, row int, tile editor.Tile)) {
	for _, c := range l.Chunks {
		for i, index := range c.Cells {
			if index != 0 {
				visit(c.Col+i%c.Cols, c.Row+i/c.Cols, l.Palette[index])
			}
		}
	}
}
