package coyote_test

import (
	"math"
	"testing"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/jump"
)

func TestRunTakesItsTimesAtEveryRate(t *testing.T) {
	atEachRate(t, []collide.Shape{ground}, func(g *game) {
		g.set("run.accel_time", "210ms", "run.brake_time", "110ms")
		second := int(math.Round(1 / g.dt.Seconds()))
		g.ticks(second, right)
		g.want("distance in a second", g.Pos.X, 120*(1-0.21/2), 1e-3)
		from := g.Pos.X
		g.ticks(second, idle)
		g.want("braking distance", g.Pos.X-from, 120*0.11/2, 1e-3)
	})
}

func TestStickSetsTheSpeed(t *testing.T) {
	for stick, want := range map[float64]float64{0.25: 30, -0.5: -60, 7: 120} {
		g := newGame(t, ground)
		g.tick(coyote.Input{Move: stick})
		g.want("speed", g.Vel.X, want, 0)
	}
}

func TestAirControlScalesSteering(t *testing.T) {
	for control, want := range map[string]float64{"1": 60, "0.5": 30, "0": 0} {
		g := newGame(t).set("run.accel_time", "200ms", "run.air_control", control)
		g.ticks(6, right)
		g.want("speed with air control "+control, g.Vel.X, want, 1e-3)
	}
}

func TestFallIsCapped(t *testing.T) {
	atEachRate(t, []collide.Shape{block(-50, 500, 100, 16)}, func(g *game) {
		g.set("jump.max_fall", "250")
		g.until(idle, func(ev coyote.Events) bool {
			if ev.Landed {
				g.want("landing speed", ev.LandSpeed, 250, 0)
			}
			return ev.Landed
		})
	})
}

func TestEventsTellOneJumpUnderACeiling(t *testing.T) {
	g := newGame(t, ground, block(-50, -56, 100, 16))
	if ev := g.tick(idle); ev != (coyote.Events{}) || !g.OnFloor {
		t.Errorf("spawning on the floor gave %+v", ev)
	}
	if ev := g.tick(press); ev != (coyote.Events{Jump: jump.Result{From: jump.Ground}, LeftFloor: true}) {
		t.Errorf("take-off gave %+v", ev)
	}
	g.until(hold, func(ev coyote.Events) bool { return ev.HitHead })
	g.want("height at the bump", g.top, 20, 0)
	g.until(hold, func(ev coyote.Events) bool {
		if ev.Landed {
			g.want("landing speed", ev.LandSpeed, 200, 1000.0/60)
		} else if ev != (coyote.Events{}) {
			t.Errorf("falling gave %+v", ev)
		}
		return ev.Landed
	})
}

func TestFlushCeilingDoesNotLockJumping(t *testing.T) {
	g := newGame(t, ground, block(-50, -36, 60, 16))
	g.tick(press)
	g.ticks(12, right)
	g.tick(press)
	g.until(hold, landed)
	g.want("height in the open", g.top, 45, 0.5)
}

func TestRunningDownASlopeStaysOnIt(t *testing.T) {
	hill := []collide.Shape{ledge, polygon(10, 0, 10, 160, 170, 160), block(0, 160, 900, 16)}
	atEachRate(t, hill, func(g *game) {
		g.set("jump.coyote", "0")
		g.until(right, func(coyote.Events) bool {
			if !g.OnFloor {
				t.Fatalf("at %v a tick, left the floor at %v", g.dt, g.Pos)
			}
			return g.Pos.X > 200
		})
	})
}

func TestSteepSlopeStopsARunWithoutFlicker(t *testing.T) {
	atEachRate(t, []collide.Shape{ground, polygon(20, 0, 120, 0, 120, -100*math.Sqrt(3))}, func(g *game) {
		g.tune(coyote.DefaultTuning())
		for range 120 {
			if g.tick(right); !g.OnFloor || g.Pos.Y != 0 {
				t.Fatalf("at %v a tick, left the floor at %v", g.dt, g.Pos)
			}
		}
		g.want("x", g.Pos.X, 14, 1e-6)
		g.want("speed", g.Vel.X, 0, 0)
	})
}

func TestWedgedCountsAsSupported(t *testing.T) {
	depth := 100 * math.Sqrt(3)
	v := []collide.Shape{polygon(-70, 0, 30, depth, -70, depth), polygon(130, 0, 30, depth, 130, depth)}
	atEachRate(t, v, func(g *game) {
		g.until(idle, landed)
		for _, in := range []coyote.Input{idle, right, left} {
			for range 40 {
				if g.tick(in); !g.OnFloor {
					t.Fatalf("at %v a tick, lost its footing at %v", g.dt, g.Pos)
				}
			}
		}
		g.want("x", g.Pos.X, 30, 1e-4)
		from := g.Pos.Y
		g.top = -from
		g.tick(press)
		g.until(hold, landed)
		g.want("height", from+g.top, 45, 0.5)
	})
}

func TestOneBadNumberSpoilsNoLaterTick(t *testing.T) {
	for _, bad := range []float64{math.NaN(), math.Inf(1), math.Inf(-1)} {
		for _, spoil := range []func(*game){
			func(g *game) { g.tick(coyote.Input{Move: bad}) },
			func(g *game) { g.Vel = vec(bad, bad); g.tick(idle) },
			func(g *game) { g.Launch(vec(bad, bad), 0); g.tick(idle) },
			func(g *game) { g.Drive(vec(bad, bad), g.dt); g.tick(idle) },
		} {
			g := newGame(t, ground)
			g.tick(idle)
			spoil(g)
			g.tick(press)
			g.until(hold, landed)
			g.want("height", g.top, 45, 0.5)
			g.want("x", g.Pos.X, 0, 0)
		}
	}
}
