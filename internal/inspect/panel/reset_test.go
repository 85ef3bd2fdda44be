package panel_test

import (
	"testing"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/internal/inspect/panel"
)

func TestAResetIsReportedOnceAfterItIsTaken(t *testing.T) {
	hub := panel.New(panel.Options{})
	hub.Show(coyote.DefaultTuning())
	for _, route := range []string{"preset", "reset", "preset"} {
		if _, err := hub.Call(route, []byte(`{"name": "default"}`)); err != nil {
			t.Fatal(err)
		}
		early := hub.TookReset()
		hub.Take()
		if took, again := hub.TookReset(), hub.TookReset(); early || took != (route == "reset") || again {
			t.Errorf("%s: reported %v before Take, %v after it, and %v again", route, early, took, again)
		}
	}
}
