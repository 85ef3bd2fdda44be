package game_test

import (
	"math"
	"testing"
	"time"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/game"
	"github.com/coyote/coyote/level"
)

// await returns how many ticks it takes for something to happen, or -1 after ten seconds.
func await(s *game.Game, dt time.Duration, in coyote.Input, happened func(game.Events) bool) int {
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
		await(s, dt, coyote.Input{}, func(e game.Events) bool { return e.Sprang })
		await(s, dt, in, func(game.Events) bool { return s.Hero.Vel.Y >= 0 })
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
	if err := s.Hero.SetTuning(tuning); err != nil {
		t.Fatal(err)
	}
	right := coyote.Input{Move: 1}
	if n := await(s, dt, right, func(game.Events) bool { return s.Hero.Vel.X > 119.9 }); n != 36 || s.Hero.Tuning() != tuning {
		t.Errorf("full speed after %d ticks with %+v, want 36 with the user's tuning", n, s.Hero.Tuning().Run)
	}
	if await(s, dt, right, func(game.Events) bool { return s.Hero.Pos.X > 80 }); s.Hero.Surroundings != (coyote.Surroundings{}) {
		t.Errorf("past the ice the hero has %+v", s.Hero.Surroundings)
	}
}

func TestBlockCrumblesAndReturnsOnTime(t *testing.T) {
	for _, hz := range []int{30, 60, 120} {
		s, dt := start(t, "P\n%"), time.Second/time.Duration(hz)
		s.Settings.FallKills = false // or the hero would be back in the block's place
		await(s, dt, coyote.Input{}, func(e game.Events) bool { return e.Cracked })
		held := await(s, dt, coyote.Input{}, func(e game.Events) bool { return e.Crumbled })
		gone := await(s, dt, coyote.Input{}, func(e game.Events) bool { return e.Rebuilt })
		if held != hz*2/5 || gone != 2*hz {
			t.Errorf("%d Hz: held %d ticks and was gone %d, want %d and %d", hz, held, gone, hz*2/5, 2*hz)
		}
	}
}

func TestBlockWaitsForItsPlaceToBeFree(t *testing.T) {
	s, rebuilt := start(t, "P\n%\n####"), func(e game.Events) bool { return e.Rebuilt }
	if await(s, dt, coyote.Input{}, rebuilt) >= 0 {
		t.Error("the block came back around the hero")
	}
	if await(s, dt, coyote.Input{Move: 1}, rebuilt) < 0 {
		t.Error("the block stayed away after the hero left")
	}
}

func TestCrusherKills(t *testing.T) {
	s := start(t, "..MMM\n..|\n..|\nP.|..#\n######")
	if await(s, dt, coyote.Input{Move: 1}, func(e game.Events) bool { return e.Crushed && e.Died }) < 0 || s.Hero.Pos != s.Level.Spawn {
		t.Errorf("hero is at %v, want it crushed and back at the spawn", s.Hero.Pos)
	}
}

func TestSpringThrowsAsManyTilesAtAnyTileSize(t *testing.T) {
	tilesRisen := func(size float64) float64 {
		lvl := &level.Level{World: new(collide.World), Bounds: collide.XYWH(0, 0, size, size), TileSize: size}
		must(lvl.World.Add(collide.Shape{Box: collide.XYWH(-size, 0, 2*size, size), Tag: level.Spring}))
		g := must(game.New(lvl, coyote.DefaultTuning().Scale(size/16)))
		await(g, dt, coyote.Input{}, func(game.Events) bool { return g.Hero.Vel.Y > 0 })
		return -g.Hero.Pos.Y / size
	}
	for _, size := range []float64{8, 70} {
		if got, want := tilesRisen(size), tilesRisen(16); math.Abs(got-want) > 1e-9 || want < 6 {
			t.Errorf("with %v px tiles it rose %v of them, want %v", size, got, want)
		}
	}
}

func TestPartsAreOffAtZero(t *testing.T) {
	g := start(t, "P\n%S~~~~~~~~~~~~~~~")
	g.Settings = game.Settings{}
	if await(g, dt, coyote.Input{Move: 0.1}, func(e game.Events) bool { return e.Cracked || e.Sprang || e.Died }) >= 0 {
		t.Error("a part that is off did something")
	}
	if await(g, dt, coyote.Input{}, func(game.Events) bool { return g.Hero.Vel.X == 0 }) != 1 || g.Hero.Floor.Tag != level.Ice {
		t.Errorf("the hero slid on, to %+v", g.Hero.Body)
	}

	g = start(t, "P\n%")
	g.Settings.RebuildTime = 0
	if await(g, dt, coyote.Input{}, func(e game.Events) bool { return e.Rebuilt }) >= 0 || g.Hero.OnFloor {
		t.Error("the block came back")
	}
}
