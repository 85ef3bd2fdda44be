package panel_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/internal/inspect/panel"
	"github.com/coyote/coyote/internal/tuning/tunetext"
)

func TestPresetsKeepToTheLevelsScale(t *testing.T) {
	hub := panel.New(panel.Options{Scale: 2})
	hub.Show(coyote.DefaultTuning().Scale(2))
	if _, err := hub.Call("preset", []byte(`{"name": "tight"}`)); err != nil {
		t.Fatal(err)
	}
	if got, _ := hub.Take(); got.Body.Height != 40 || got.Run.Speed != 330 {
		t.Errorf("got %+v, want tight at twice the size", got)
	}
}

func TestSavedFileMeansTheSameWithItsPresetScaledOrNot(t *testing.T) {
	file := filepath.Join(t.TempDir(), "hero.toml")
	if err := os.WriteFile(file, []byte("preset = 'default'\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	want := coyote.DefaultTuning().Scale(2)
	want.Run.Speed = coyote.DefaultTuning().Run.Speed // the same as the preset, until that is scaled
	hub := panel.New(panel.Options{File: file, Scale: 2})
	hub.Show(coyote.DefaultTuning().Scale(2))
	if _, err := hub.Call("set", fmt.Appendf(nil, `{"key": "run.speed", "value": %v}`, want.Run.Speed)); err != nil {
		t.Fatal(err)
	}
	if _, err := hub.Call("save", nil); err != nil {
		t.Fatal(err)
	}
	for _, scale := range []float64{1, 2} {
		if got, err := tunetext.Load(coyote.Tuning{}, file, scale); got != want {
			t.Errorf("at scale %v: got %+v and error %v, want %+v", scale, got, err, want)
		}
	}
}
