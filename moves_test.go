package coyote_test

import (
	"math"
	"testing"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/jump"
)

var (
	tallWall = block(6, -1000, 16, 3000) // touches the character's right side
	dropKeys = coyote.Input{Pressed: true, Held: true, Down: true}
)

func (g *game) withWallMoves() *game {
	return g.set("wall.jump_height", "32", "wall.jump_speed", "150", "wall.slide_speed", "60", "wall.coyote", "100ms", "wall.lock", "150ms")
}

func TestCoyoteJumpKeepsTheAirJump(t *testing.T) {
	g := newGame(t, ledge).set("jump.air_jumps", "1")
	g.until(right, leftFloor)
	g.ticks(2, hold)
	g.tick(press)
	g.ticks(21, hold)
	g.tick(press)
	g.ticks(21, hold)
	g.tick(press)
	g.wantJumps(jump.Ground, jump.Air)
}

func TestPressBeforeLandingKeepsTheAirJump(t *testing.T) {
	for _, outside := range []int{0, 1} {
		atEachRate(t, []collide.Shape{block(-50, 100, 100, 16)}, func(g *game) {
			early := int(100*ms/g.dt) + outside
			g.set("jump.air_jumps", "1").fallUntil(early)
			g.tick(press)
			g.ticks(early, hold)
			g.wantJumps([]jump.Source{jump.Ground, jump.Air}[outside])
			g.want("air jumps left", float64(g.AirJumpsLeft()), float64(1-outside), 0)
		})
	}
}

func TestAirJumpGainsItsShareOfTheHeight(t *testing.T) {
	atEachRate(t, nil, func(g *game) {
		g.set("jump.air_jumps", "1", "jump.air_height", "0.6", "jump.apex_hang", "0.5").tick(press)
		g.ticks(300, hold)
		g.want("height", g.top, 27, 0.25)
	})
}

func TestWallsNeverOpenGroundCoyoteTime(t *testing.T) {
	g := newGame(t, tallWall)
	for tick := range 90 {
		g.tick(coyote.Input{Move: 1, Pressed: tick%15 == 0, Held: true})
	}
	g.wantJumps()
}

func TestWallSlideCapsTheFallOnlyWhilePushing(t *testing.T) {
	g := newGame(t, tallWall).withWallMoves()
	g.ticks(30, right)
	g.want("speed while pushing", g.Vel.Y, 60, 0)
	g.ticks(6, idle)
	g.want("speed after letting go", g.Vel.Y, 160, 1e-3)
}

func TestWallGraceEndsOnItsLastTick(t *testing.T) {
	for _, outside := range []int{0, 1} {
		atEachRate(t, []collide.Shape{tallWall}, func(g *game) {
			g.withWallMoves().set("wall.reach", "0").ticks(10, right)
			g.ticks(int(100*ms/g.dt)+outside, left)
			if got := g.tick(press).Jump.From; (got == jump.Wall) != (outside == 0) {
				t.Errorf("at %v a tick, %d ticks outside the window: jump from %v", g.dt, outside, got)
			}
		})
	}
}

func TestWallJumpIsBufferedAndLocksSteering(t *testing.T) {
	g := newGame(t, tallWall).withWallMoves()
	g.Respawn(vec(-7, 0))
	g.tick(coyote.Input{Move: 1, Pressed: true, Held: true})
	pushing := coyote.Input{Move: 1, Held: true}
	g.until(pushing, func(ev coyote.Events) bool { return ev.Jump.From == jump.Wall && ev.Jump.Early > 0 })
	g.ticks(8, pushing)
	g.want("speed on the lock's last tick", g.Vel.X, -150, 0)
	g.tick(pushing)
	g.want("speed after the lock", g.Vel.X, 120, 0)
}

func TestWallJumpGainsItsHeight(t *testing.T) {
	atEachRate(t, []collide.Shape{tallWall}, func(g *game) {
		g.withWallMoves().tick(press)
		g.ticks(300, hold)
		g.want("height", g.top, 32, 0.25)
	})
}

func TestHeadClearsACornerUpToTheAssist(t *testing.T) {
	for _, c := range []struct {
		overlap, stick float64
		clears         bool
	}{{4, 0, true}, {4.1, 0, false}, {3, 0.001, false}, {3, -0.001, true}} {
		atEachRate(t, []collide.Shape{ground, block(6-c.overlap, -56, 50, 16)}, func(g *game) {
			g.set("assist.corner", "4").tick(press)
			g.until(coyote.Input{Move: c.stick, Held: true}, landed)
			if cleared := g.top > 44.5; cleared != c.clears {
				t.Errorf("at %v a tick, %+v: reached %v", g.dt, c, g.top)
			}
		})
	}
}

func TestFeetAreLiftedOntoALedgeUpToTheAssist(t *testing.T) {
	for height, want := range map[float64]bool{47.7: true, 48.1: false} {
		atEachRate(t, []collide.Shape{ground, block(6, -height, 500, height)}, func(g *game) {
			g.set("assist.ledge", "3").tick(press)
			g.until(coyote.Input{Move: 1, Held: true}, landed)
			if got := g.Pos.Y == -height; got != want {
				t.Errorf("at %v a tick, ledge at %v: landed at %v", g.dt, height, g.Pos)
			}
		})
	}
}

func TestLipsAreWalkedOverUpToTheAssist(t *testing.T) {
	for name, c := range map[string]struct {
		lip, above collide.Shape
		over       bool
	}{
		"as tall as the step": {block(20, -4, 500, 4), ground, true},
		"taller":              {block(20, -4.1, 500, 4.1), ground, false},
		"with no headroom":    {block(20, -4, 500, 4), block(0, -40, 500, 17), false},
	} {
		atEachRate(t, []collide.Shape{ground, c.lip, c.above}, func(g *game) {
			g.set("assist.step", "4")
			for range 80 {
				if g.tick(right); !g.OnFloor {
					t.Fatalf("%s: left the floor at %v", name, g.Pos)
				}
			}
			if over := g.Pos.X > 20 && g.Vel.X == 120; over != c.over {
				t.Errorf("%s, at %v a tick: ended at %v", name, g.dt, g.Pos)
			}
		})
	}
}

func TestDownWithJumpDropsThroughOneOneWayPlatform(t *testing.T) {
	for _, speed := range []float64{0, 180, -180} {
		g := newGame(t, oneWay(block(-50, 0, 100, 4)), oneWay(block(-50, 600, 100, 4)))
		g.tick(idle)
		g.world.SetVelocity(1, vec(0, speed))
		g.tick(idle)
		if ev := g.tick(dropKeys); !ev.DroppedThrough || !ev.LeftFloor {
			t.Errorf("platform at %v px/s: got %+v", speed, ev)
		}
		g.tick(idle)
		g.wantDrop(jump.Cancelled)
		g.tick(press) // not a fall off a ledge, so no coyote time
		g.until(coyote.Input{Down: true}, landed)
		g.wantJumps()
		g.want("landing", g.Pos.Y, 600, 0)
	}
}

func TestDownWithJumpJumpsWhereItCannotDrop(t *testing.T) {
	platform := oneWay(block(-50, 0, 100, 4))
	for _, g := range []*game{
		newGame(t, ground),
		newGame(t, platform, block(4, 0, 50, 16)), // one foot is on a solid
		newGame(t, platform).set("assist.drop_through", "false"),
	} {
		g.tick(dropKeys)
		g.wantJumps(jump.Ground)
	}
}

func TestConstantSpeedIsKeptAlongSlopes(t *testing.T) {
	for constant, want := range map[string][2]float64{"true": {120, 120}, "false": {120 / math.Sqrt2, 120 * math.Sqrt2}} {
		for i, in := range []coyote.Input{right, left} {
			g := newGame(t, polygon(-494, 500, 506, 500, 506, -500)).set("run.constant_speed", constant)
			g.ticks(60, in)
			g.want("distance with constant speed "+constant, math.Hypot(g.Pos.X, g.Pos.Y), want[i], 1e-3)
		}
	}
}

func TestWallJumpSpendsTheWallsGrace(t *testing.T) {
	atEachRate(t, []collide.Shape{tallWall}, func(g *game) {
		g.withWallMoves().tick(press)
		g.ticks(int(80*ms/g.dt), hold)
		g.tick(press)
		g.wantJumps(jump.Wall)
	})
}

func TestDropsThroughOneWaySlopes(t *testing.T) {
	var tiles []collide.Shape
	for x := -322.0; x < 320; x += 16 {
		tiles = append(tiles, oneWay(polygon(x, 6-x, x+16, -10-x, x+16, 6-x)))
	}
	for _, slope := range [][]collide.Shape{tiles, {oneWay(polygon(-794, 400, 806, -400))}} {
		for _, stick := range []float64{0, -1, 1} {
			g := newGame(t, append(slope, oneWay(block(-900, 500, 1800, 4)))...)
			g.ticks(10, coyote.Input{Move: stick})
			g.tick(coyote.Input{Move: stick, Pressed: true, Down: true})
			g.until(coyote.Input{Move: stick}, landed)
			g.want("landing", g.Pos.Y, 500, 0)
		}
	}
}
