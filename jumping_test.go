package coyote_test

import (
	"testing"
	"time"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/jump"
)

func TestPressOnFirstTickOffALedgeGivesOneFullJump(t *testing.T) {
	g := newGame(t, ledge)
	g.until(right, leftFloor)
	g.tick(press)
	g.ticks(90, hold)
	g.wantJumps(jump.Ground)
	g.want("height", g.top, 45, 0.5)
}

func TestCoyoteTimeEndsOnItsLastTick(t *testing.T) {
	for _, outside := range []int{0, 1} {
		atEachRate(t, []collide.Shape{ledge}, func(g *game) {
			g.until(right, leftFloor)
			g.ticks(int(100*ms/g.dt)-1+outside, right)
			if got := g.tick(press).Jump.Jumped(); got != (outside == 0) {
				t.Errorf("at %v a tick, %d ticks outside the window: jumped is %t", g.dt, outside, got)
			}
		})
	}
}

func TestBufferEndsOnItsLastTick(t *testing.T) {
	for _, outside := range []int{0, 1} {
		atEachRate(t, []collide.Shape{block(-50, 100, 100, 16)}, func(g *game) {
			early := int(100*ms/g.dt) + outside
			g.fallUntil(early)
			g.tick(press)
			g.ticks(early-1, hold)
			// A buffered jump moves the character on the tick that it fires.
			if got := g.tick(hold).Jump.Jumped() && g.Pos.Y < 100; got != (outside == 0) {
				t.Errorf("at %v a tick, %d ticks outside the window: jumped is %t", g.dt, outside, got)
			}
		})
	}
}

func TestSecondPressAfterTakeOffDoesNotJump(t *testing.T) {
	g := newGame(t, ground)
	g.tick(press)
	g.ticks(3, hold)
	g.tick(press)
	g.ticks(60, hold)
	g.wantJumps(jump.Ground)
	g.wantDrop(jump.Expired)
}

func TestZeroWindowsJumpOnlyOnTheFloor(t *testing.T) {
	g := newGame(t, ledge, block(-500, 200, 1000, 16)).set("jump.coyote", "0", "jump.buffer", "0")
	g.tick(press)
	g.until(hold, landed)
	g.until(right, leftFloor)
	g.tick(right)
	g.tick(press)
	g.fallUntil(1)
	g.tick(press)
	g.ticks(10, hold)
	g.wantJumps(jump.Ground)
	if len(g.drops) != 2 {
		t.Errorf("drops are %v; want the late and the early press", g.drops)
	}
}

func TestBufferedPressReleasedBeforeLandingIsTheShortestHop(t *testing.T) {
	g := newGame(t, ground)
	g.Respawn(vec(0, -100))
	g.fallUntil(5)
	g.tick(press)
	g.ticks(2, hold)
	g.ticks(2, idle)
	g.top = 0
	g.ticks(40, idle)
	g.wantJumps(jump.Ground)
	g.want("height", g.top, 11, 0.5)
}

func TestPressAtTheApexExpires(t *testing.T) {
	g := newGame(t, ground)
	g.tick(press)
	g.ticks(17, hold)
	g.tick(press)
	g.ticks(60, hold)
	g.wantJumps(jump.Ground)
	g.wantDrop(jump.Expired)
}

func TestHeightIsTheSameAtEveryRate(t *testing.T) {
	atEachRate(t, []collide.Shape{ground}, func(g *game) {
		g.tick(press)
		g.until(hold, landed)
		g.want("height", g.top, 45, 0.5)
	})
}

func TestEveryPresetJumpsAsTuned(t *testing.T) {
	for _, name := range coyote.Presets() {
		t.Run(name, func(t *testing.T) {
			tuned := must(coyote.Preset(name)).Jump
			atEachRate(t, []collide.Shape{ground}, func(g *game) {
				g.tune(must(coyote.Preset(name))).set("jump.max_fall", "0").tick(press)
				rise := 1 + g.until(hold, func(coyote.Events) bool { return g.Vel.Y >= 0 })
				whole := rise + g.until(hold, landed)
				fallTime := tuned.FallTime
				if fallTime == 0 {
					fallTime = tuned.RiseTime
				}
				tick := g.dt.Seconds()
				g.want("height", g.top, tuned.Height, 0.25)
				g.want("rise time", float64(rise)*tick, tuned.RiseTime.Seconds(), tick)
				g.want("air time", float64(whole)*tick, (tuned.RiseTime + fallTime).Seconds(), tick)

				g.top = 0
				g.tick(coyote.Input{Pressed: true})
				g.until(idle, landed)
				if tuned.MinHeight == 0 {
					g.want("tap with no variable height", g.top, tuned.Height, 0.25)
				} else {
					g.want("shortest hop", g.top, tuned.MinHeight, 0.25)
				}
			})
		})
	}
}

func TestPlainIsTheTextbookCharacter(t *testing.T) {
	g := newGame(t, ground).tune(must(coyote.Preset("plain")))
	g.tick(coyote.Input{Move: 1, Pressed: true})
	g.want("vx", g.Vel.X, 200, 0)
	g.want("vy", g.Vel.Y, -420+980.0/60, 1e-4)
}

func TestHoldingLongerNeverJumpsLower(t *testing.T) {
	last := 0.0
	for held := range 30 {
		g := newGame(t, ground).tune(coyote.DefaultTuning())
		g.tick(press)
		g.ticks(held, hold)
		g.until(idle, landed)
		if g.top < last-0.1 {
			t.Errorf("holding %d ticks reached %v, and one fewer %v", held, g.top, last)
		}
		last = g.top
	}
}

func TestApexHangSpendsLongerNearTheTop(t *testing.T) {
	nearTop := func(hang string) (ticks int) {
		g := newGame(t, ground).set("jump.apex_hang", hang)
		for g.tick(press); !g.OnFloor; g.tick(hold) {
			if g.Pos.Y < -42 {
				ticks++
			}
		}
		return ticks
	}
	if plain, hung := nearTop("0"), nearTop("0.6"); hung <= plain {
		t.Errorf("%d ticks near the top with hang, %d without", hung, plain)
	}
}

func TestButtonChangesInsideOneTick(t *testing.T) {
	g := newGame(t, ground)
	g.tick(coyote.Input{Pressed: true})
	g.until(idle, landed)
	g.want("height after press and release", g.top, 11, 0.5)

	g = newGame(t, ground)
	g.tick(press)
	g.ticks(2, hold)
	g.tick(press) // released and pressed again
	g.until(hold, landed)
	g.want("height after release and press", g.top, 45, 0.5)
}

func TestRespawnLeavesNothingOver(t *testing.T) {
	g := newGame(t, ledge, block(400, -90, 200, 16))
	g.world.SetVelocity(1, vec(100, -100))
	g.until(right, leftFloor)
	g.Freeze(time.Second)
	g.tick(press)
	if g.BufferLeft() == 0 || g.CoyoteLeft() == 0 || g.Vel.X <= 120 {
		t.Fatalf("the set-up left nothing to clear: %+v", g.Character)
	}

	g.Respawn(vec(500, -92))
	if g.Vel != vec(0, 0) || g.BufferLeft() != 0 || g.CoyoteLeft() != 0 || g.OnFloor || g.Floor != (collide.Surface{}) {
		t.Errorf("left over: %+v", g.Character)
	}
	g.ticks(20, hold)
	g.wantJumps()
	g.wantDrop(jump.Cancelled)
	if g.Pos != vec(500, -90) {
		t.Errorf("came to rest at %v; want straight below the spawn", g.Pos)
	}
}
