package ebitenx

import (
	"testing"

	"github.com/coyote/coyote"
)

// Ebitengine cannot fake a gamepad, so this tests the step after reading one.
func TestStickBecomesInput(t *testing.T) {
	for _, c := range []struct {
		name       string
		keys, x, y float64
		want       coyote.Input
	}{
		{"edge of the dead zone", 0, 0.25, 0, coyote.Input{}},
		{"half way out", 0, -0.625, 0, coyote.Input{Move: -0.5}},
		{"between two steps", 0, 0.626, 0, coyote.Input{Move: 0.5}},
		{"full tilt with a key", 1, 1, 0, coyote.Input{Move: 1}},
		{"down", 0, 0, 1, coyote.Input{Down: true}},
		{"up", 0, 0, -1, coyote.Input{Up: true}},
		{"sagging while running", 0, 1, 0.6, coyote.Input{Move: 1}},
	} {
		if got := withStick(coyote.Input{Move: c.keys}, c.x, c.y, 0.25); got != c.want {
			t.Errorf("%s: got %+v, want %+v", c.name, got, c.want)
		}
	}
}
