package panel_test

import (
	"testing"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/internal/panel"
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
