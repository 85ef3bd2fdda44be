package coyote_test

import (
	"testing"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/jump"
)

const springHeight = 500 * 500 / (2 * 1000)

func TestJumpNeverWeakensALaunch(t *testing.T) {
	for _, airJumps := range []string{"0", "1"} {
		for _, before := range []bool{true, false} {
			g := newGame(t, ground).set("jump.air_jumps", airJumps)
			g.Respawn(vec(0, -60))
			g.fallUntil(3)
			g.tick(coyote.Input{Pressed: before})
			g.until(idle, landed)
			g.Launch(vec(0, -500), 0)
			g.ticks(2, idle)
			g.tick(coyote.Input{Pressed: !before})
			g.until(idle, landed)
			g.wantJumps()
			g.want("height", g.top, springHeight, 0.5)
		}
	}
}

func TestReleaseDoesNotCutALaunch(t *testing.T) {
	g := newGame(t, ground)
	g.tick(press)
	from := -g.Pos.Y
	g.Launch(vec(0, -500), 0)
	g.ticks(2, hold)
	g.until(idle, landed)
	g.want("height", g.top-from, springHeight, 0.5)
}

func TestTappedAirJumpDoesNotLowerALaunch(t *testing.T) {
	for wait := range 30 {
		g := newGame(t, ground).set("jump.air_jumps", "1")
		g.Launch(vec(0, -500), 0)
		g.ticks(wait, idle)
		g.tick(coyote.Input{Pressed: true})
		g.until(idle, landed)
		if g.top < springHeight-0.5 {
			t.Errorf("a tap after %d ticks lowered the launch to %v", wait, g.top)
		}
	}
}

func TestLaunchFromTheFloorGivesBackAirJumps(t *testing.T) {
	g := newGame(t, block(-50, 100, 100, 16)).set("jump.air_jumps", "1")
	g.tick(press)
	g.until(hold, landed)
	g.Launch(vec(0, -500), 0)
	g.tick(idle)
	g.want("air jumps left", float64(g.AirJumpsLeft()), 1, 0)
}

func TestKnockBackClosesCoyoteTimeAndLocksSteering(t *testing.T) {
	g := newGame(t, ledge)
	g.until(right, leftFloor)
	g.Launch(vec(200, 0), 100*ms)
	g.tick(press)
	g.ticks(5, left)
	g.want("speed on the lock's last tick", g.Vel.X, 200, 0)
	if g.Locked() {
		t.Error("still locked")
	}
	g.tick(left)
	g.want("speed after the lock", g.Vel.X, -120, 0)
	g.wantJumps()
}

func TestFreezeStopsTimeAndKeepsThePress(t *testing.T) {
	g := newGame(t, ledge)
	g.until(right, leftFloor)
	g.tick(right)
	pos, vel, left := g.Pos, g.Vel, g.CoyoteLeft()
	g.Freeze(500 * ms)
	if g.tick(press); !g.Locked() {
		t.Error("frozen but not locked")
	}
	g.ticks(29, hold)
	if g.Pos != pos || g.Vel != vel || g.CoyoteLeft() != left || g.Locked() {
		t.Errorf("changed while frozen: %+v", g.Character)
	}
	g.wantJumps()
	g.tick(hold)
	g.wantJumps(jump.Ground)
}

func TestDriveHoldsAVelocityForItsTime(t *testing.T) {
	atEachRate(t, nil, func(g *game) {
		g.Drive(vec(300, 0), 500*ms)
		for g.Driven() {
			g.tick(left)
		}
		g.want("distance", g.Pos.X, 150, 1e-3)
		g.want("drop", g.Pos.Y, 0, 0)
		if g.tick(left); g.Vel.Y <= 0 || g.Vel.X != -120 {
			t.Errorf("after the drive, velocity is %v", g.Vel)
		}
	})
}

func TestSupportedJumpEndsADrive(t *testing.T) {
	g := newGame(t)
	g.Drive(vec(0, -60), 500*ms)
	g.tick(coyote.Input{Supported: true, Pressed: true, Held: true})
	g.ticks(60, hold)
	g.wantJumps(jump.Ground)
	g.want("height", g.top, 45, 0.5)
}

func TestResizeOnlyWhereItFits(t *testing.T) {
	g := newGame(t, ground, block(20, -28, 40, 16))
	if !g.Resize(g.world, vec(12, 12)) {
		t.Fatal("could not crouch")
	}
	g.set("run.speed", "60").ticks(40, right)
	if g.Resize(g.world, vec(12, 20)) || g.Size != vec(12, 12) || g.Pos.X < 39 {
		t.Errorf("under the ceiling: %+v", g.Body)
	}
	if g.ticks(40, right); !g.Resize(g.world, vec(12, 20)) || g.Box() != collide.XYWH(g.Pos.X-6, -20, 12, 20) {
		t.Errorf("in the open: %+v", g.Body)
	}
}

func TestBeingKnockedOffALedgeOpensNoCoyoteTime(t *testing.T) {
	g := newGame(t, ledge)
	g.tick(idle)
	g.Launch(vec(400, 0), 300*ms)
	g.until(idle, leftFloor)
	g.tick(press)
	g.wantJumps()
}

func TestSupportedJumpForgetsTheLastLift(t *testing.T) {
	g := newGame(t, lift).riding(0, -200)
	g.tick(press)
	g.Drive(vec(0, 0), 500*ms)
	g.tick(coyote.Input{Supported: true, Pressed: true, Held: true})
	g.want("vy", g.Vel.Y, -300+1000.0/60, 1e-3)
}

func TestDriveOffAPlatformTakesNoDrift(t *testing.T) {
	g := newGame(t, lift).riding(-200, 0)
	g.Drive(vec(300, 0), 200*ms)
	g.ticks(20, right)
	g.want("vx", g.Vel.X, 120, 0)
}

func TestResizeDoesNotRideALift(t *testing.T) {
	g := newGame(t, lift).riding(0, 300)
	g.world.Step(g.dt)
	if before := *g.Character; !g.Resize(g.world, g.Size) || *g.Character != before {
		t.Errorf("resizing to the same size gave %+v", g.Body)
	}
}

func TestCharacterSaysHowEachTickBegan(t *testing.T) {
	atEachRate(t, []collide.Shape{ground}, func(g *game) {
		want := func(in coyote.Input, want coyote.TickStart) {
			t.Helper()
			if g.tick(in); g.TickStart() != want {
				t.Errorf("at %v a tick, got %+v; want %+v", g.dt, g.TickStart(), want)
			}
		}
		want(idle, coyote.TickStart{Grounded: true, Respawned: true})
		g.Pos.X += g.Size.X // the longest nudge
		want(press, coyote.TickStart{Grounded: true})
		want(hold, coyote.TickStart{})
		want(coyote.Input{Supported: true}, coyote.TickStart{Grounded: true})
		g.Launch(vec(0, -300), 0)
		g.Freeze(2 * g.dt)
		want(idle, coyote.TickStart{Launched: true, Frozen: true})
		want(idle, coyote.TickStart{Frozen: true})
		want(idle, coyote.TickStart{})
		g.Pos.X += g.Size.X + 1
		want(idle, coyote.TickStart{Respawned: true})
		g.Respawn(vec(0, 0))
		want(idle, coyote.TickStart{Grounded: true, Respawned: true})
		g.Vel.Y = -100
		want(idle, coyote.TickStart{Launched: true})
	})
}
