package explain_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/internal/tuning/explain"
)

// The plain preset is a parabola, so its figures can be worked out on paper.
func TestFiguresAgreeWithTheTextbook(t *testing.T) {
	plain, _ := coyote.Preset("plain")
	for hz, ticks := range map[int]int{30: 3, 60: 7, 144: 17, 1000: 120} {
		f, err := explain.Measure(plain, hz)
		if err != nil {
			t.Fatal(err)
		}
		reach := func(late float64) float64 {
			drop := 980 * late * late / 2
			return 12 + 200*(late+(420+math.Sqrt(420*420-2*980*drop))/980)
		}
		// The press on the first tick in the air comes before any fall.
		step := 200 / float64(hz)
		if f.CoyoteTicks != ticks || f.BufferTicks != ticks || math.Abs(f.Full.Height-90) > 0.2 ||
			math.Abs(f.Full.AirTime.Seconds()-840.0/980) > 1/float64(hz) ||
			math.Abs(float64(f.Gap)-reach(0)) > 1+step ||
			math.Abs(float64(f.GapWithCoyote)-step-reach(float64(ticks-1)/float64(hz))) > 1+step {
			t.Errorf("%d Hz: got %+v; want %d ticks and a gap near %.0f", hz, f, ticks, reach(0))
		}
	}
}

func TestNoWindowsAndAirJumpsForgiveNothing(t *testing.T) {
	tuning := coyote.DefaultTuning()
	tuning.Jump.Coyote, tuning.Jump.Buffer, tuning.Jump.AirJumps = 0, 0, 2
	if f, err := explain.Measure(tuning, 60); err != nil || f.CoyoteTicks != 0 || f.BufferTicks != 0 || f.Gap != f.GapWithCoyote {
		t.Errorf("got %+v, error %v", f, err)
	}
}

func TestEndlessJumpIsRefused(t *testing.T) {
	tuning := coyote.DefaultTuning()
	tuning.Jump.MaxFall, tuning.Jump.Coyote = 0.001, 10*time.Second
	if _, err := explain.Measure(tuning, 1000); err == nil || !strings.Contains(err.Error(), "raise jump.max_fall") {
		t.Errorf("got %v", err)
	}
}
