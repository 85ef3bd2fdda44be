package stage_test

import (
	"testing"
	"time"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/internal/stage"
)

// await returns how many ticks it takes for something to happen, or -1 after ten seconds.
func await(s *stage.Stage, dt time.Duration, in coyote.Input, happened func(stage.Events) bool) int {
	for tick := range int(10 * time.Second / dt) {
		if happened(s.Step(dt, in)) {
			return tick + 1
		}
	}
	return -1
}

func TestSpringThrowsAsHighWhateverIsPressed(t *testing.T) {
	peak := func(in coyote.Input) float64 {
		s := start(t, "P\nS")
		await(s, dt, coyote.Input{}, func(e stage.Events) bool { return e.Sprang })
		await(s, dt, in, func(stage.Events) bool { return s.Hero.Vel.Y >= 0 })
		return s.Level.Spawn.Y - s.Hero.Pos.Y
	}
	if idle, mashed := peak(coyote.Input{}), peak(coyote.Input{Pressed: true}); idle < 100 || mashed != idle {
		t.Errorf("rose %v px, and %v while mashing; want the same, above 100", idle, mashed)
	}
}

func TestIceLeavesTheUsersTuningAlone(t *testing.T) {
	s, tuning := start(t, "P\n~~~~####"), coyote.DefaultTuning()
	if !s.Step(dt, coyote.Input{}).Slipped {
		t.Error("the ice was not reported")
	}
	tuning.Run.Speed = 120
	if err := s.SetTuning(tuning); err != nil {
		t.Fatal(err)
	}
	right := coyote.Input{Move: 1}
	if n := await(s, dt, right, func(stage.Events) bool { return s.Hero.Vel.X > 119.9 }); n != 36 || s.Tuning() != tuning {
		t.Errorf("full speed after %d ticks with %+v, want 36 with the user's tuning", n, s.Tuning().Run)
	}
	if await(s, dt, right, func(stage.Events) bool { return s.Hero.Pos.X > 80 }); s.Hero.Tuning() != tuning {
		t.Errorf("past the ice the hero has %+v", s.Hero.Tuning().Run)
	}
}

func TestBlockCrumblesAndReturnsOnTime(t *testing.T) {
	for _, hz := range []int{30, 60, 120} {
		s, dt := start(t, "P\n%"), time.Second/time.Duration(hz)
		await(s, dt, coyote.Input{}, func(e stage.Events) bool { return e.Cracked })
		held := await(s, dt, coyote.Input{}, func(e stage.Events) bool { return e.Crumbled })
		gone := await(s, dt, coyote.Input{}, func(e stage.Events) bool { return e.Rebuilt })
		if held != hz*2/5 || gone != 2*hz {
			t.Errorf("%d Hz: held %d ticks and was gone %d, want %d and %d", hz, held, gone, hz*2/5, 2*hz)
		}
	}
}

func TestBlockWaitsForItsPlaceToBeFree(t *testing.T) {
	s, rebuilt := start(t, "P\n%\n####"), func(e stage.Events) bool { return e.Rebuilt }
	if await(s, dt, coyote.Input{}, rebuilt) >= 0 {
		t.Error("the block came back around the hero")
	}
	if await(s, dt, coyote.Input{Move: 1}, rebuilt) < 0 {
		t.Error("the block stayed away after the hero left")
	}
}

func TestCrusherKills(t *testing.T) {
	s := start(t, "..MMM\n..|\n..|\nP.|..#\n######")
	if await(s, dt, coyote.Input{Move: 1}, func(e stage.Events) bool { return e.Crushed && e.Died }) < 0 || s.Hero.Pos != s.Level.Spawn {
		t.Errorf("hero is at %v, want it crushed and back at the spawn", s.Hero.Pos)
	}
}
