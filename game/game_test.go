package game_test

import (
	"strings"
	"testing"
	"time"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/game"
	"github.com/coyote/coyote/level"
)

const dt = time.Second / 60

func start(t *testing.T, text string) *game.Game {
	t.Helper()
	lvl, err := level.Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	s, err := game.New(lvl, coyote.DefaultTuning())
	if err != nil {
		t.Fatal(err)
	}
	return s
}

type tally struct{ goals, checkpoints, falls int }

// run steers for two seconds, and counts what happens.
func run(s *game.Game, move float64) tally {
	var n tally
	for range 120 {
		events := s.Step(dt, coyote.Input{Move: move})
		if events.Goal {
			n.goals++
		}
		if events.Checkpoint {
			n.checkpoints++
		}
		if events.FellOut {
			n.falls++
		}
	}
	return n
}

func TestHazardSendsTheHeroBackAtRest(t *testing.T) {
	for text, want := range map[string]collide.Vec{
		"P...^\n#####": {X: 8, Y: 16},
		"P.C.^\n#####": {X: 40, Y: 16},
	} {
		s := start(t, text)
		var events game.Events
		for tick := 0; tick < 120 && !events.Died; tick++ {
			events = s.Step(dt, coyote.Input{Move: 1})
		}
		if !events.Died || events.At.X < 58 {
			t.Errorf("%q: got %+v, want a death at the hazard", text, events)
		}
		if s.Hero.Pos != want || s.Hero.Vel != (collide.Vec{}) {
			t.Errorf("%q: hero at %v moving %v, want at rest at %v", text, s.Hero.Pos, s.Hero.Vel, want)
		}
	}
}

func TestCheckpointsAreReportedOnceEach(t *testing.T) {
	// The wall stops the hero on the second, and its head is in the one above.
	s := start(t, "....C#\nP.C.C#\n######")
	if got := run(s, 1); got != (tally{checkpoints: 2}) {
		t.Errorf("got %+v, want 2 checkpoints", got)
	}
	if s.Checkpoint.X != 72 {
		t.Errorf("checkpoint at %v, want x 72", s.Checkpoint)
	}
}

func TestGoalIsReportedOnEachEntry(t *testing.T) {
	s := start(t, "#P..G#\n######")
	for _, leg := range []struct {
		move  float64
		goals int
	}{{1, 1}, {-1, 0}, {1, 1}} {
		if got := run(s, leg.move); got != (tally{goals: leg.goals}) {
			t.Errorf("steering %v: got %+v, want %d goals", leg.move, got, leg.goals)
		}
	}
}

func TestFallingOutIsReportedOncePerFall(t *testing.T) {
	s := start(t, "P\n#")
	if await(s, dt, coyote.Input{Move: 1}, func(e game.Events) bool { return e.FellOut && e.Died }) < 0 || s.Hero.Pos != s.Level.Spawn {
		t.Errorf("hero is at %v, want it back at the spawn", s.Hero.Pos)
	}
	s.Settings.FallKills = false
	for range 2 {
		if got := run(s, 1); got != (tally{falls: 1}) || s.Hero.Pos.Y < 100 {
			t.Errorf("got %+v at %v, want one fall that goes on", got, s.Hero.Pos)
		}
		s.Respawn()
		if s.Hero.Pos != s.Level.Spawn {
			t.Errorf("respawned at %v, want %v", s.Hero.Pos, s.Level.Spawn)
		}
	}
}

func TestBadTuningIsRefused(t *testing.T) {
	tuning := coyote.DefaultTuning()
	tuning.Jump.Coyote = -time.Second
	if _, err := game.New(start(t, "P").Level, tuning); err == nil {
		t.Error("a negative coyote time was accepted")
	}
}

func TestNoFallIsTooFastForASensor(t *testing.T) {
	plain, _ := coyote.Preset("plain")
	for _, hz := range []time.Duration{10, 30, 60} {
		for height := range 80 {
			g := start(t, "P\n"+strings.Repeat(".\n", height)+"C\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\nG\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n^\n"+strings.Repeat(".\n", 30)+"#")
			if err := g.Hero.SetTuning(plain); err != nil {
				t.Fatal(err)
			}
			for name, happened := range []func(game.Events) bool{
				func(e game.Events) bool { return e.Checkpoint }, func(e game.Events) bool { return e.Goal }, func(e game.Events) bool { return e.Died },
			} {
				if await(g, time.Second/hz, coyote.Input{}, happened) < 0 {
					t.Fatalf("at %d Hz, a fall of %d tiles missed sensor %d", hz, height, name)
				}
			}
		}
	}
}
