package coyote_test

import (
	"testing"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/jump"
)

var lift = block(-24, 0, 48, 8)

// riding starts shape 1 moving with the character on it.
func (g *game) riding(vx, vy float64) *game {
	g.tick(idle)
	g.world.SetVelocity(1, vec(vx, vy))
	g.ticks(5, idle)
	return g
}

// onLift is where the feet are, from the middle of the top of shape 1.
func (g *game) onLift() collide.Vec {
	box, _ := g.world.Bounds(1)
	return g.Pos.Sub(vec((box.Min.X+box.Max.X)/2, box.Min.Y))
}

// jumpHeight makes a full jump, and measures it from where it starts.
func (g *game) jumpHeight() float64 {
	from := -g.Pos.Y
	g.top = from
	g.tick(press)
	g.world.Remove(1)
	g.ticks(400, hold)
	return g.top - from
}

func crushed(ev coyote.Events) bool { return ev.Crushed }

func TestPlatformsCarry(t *testing.T) {
	for _, shape := range []collide.Shape{lift, oneWay(lift), oneWay(polygon(-24, 0, 24, 0))} {
		for _, v := range []collide.Vec{vec(0, -180), vec(0, 900), vec(-100, 0), vec(2000, -3000)} {
			atEachRate(t, []collide.Shape{shape}, func(g *game) {
				g.riding(v.X, v.Y)
				for tick := range 200 {
					if tick == 100 {
						g.world.SetVelocity(1, v.Scale(-1))
					}
					if g.tick(idle); !g.OnFloor {
						t.Fatalf("at %v a tick, fell off a platform moving at %v", g.dt, v)
					}
				}
				g.want("x on the platform", g.onLift().X, 0, 1e-6)
				g.want("y on the platform", g.onLift().Y, 0, 1e-6)
			})
		}
	}
}

func TestSinkingLiftTakesNoHeight(t *testing.T) {
	atEachRate(t, []collide.Shape{lift}, func(g *game) {
		g.want("height", g.riding(0, 300).jumpHeight(), 45, 0.5)
	})
}

func TestRisingLiftAddsItsSpeedUpToTheCap(t *testing.T) {
	for most, speed := range map[string]float64{"400": 600, "100": 400, "50": 350} {
		atEachRate(t, []collide.Shape{lift}, func(g *game) {
			g.set("lift.max_up", most).riding(0, -300)
			g.want("height with a cap of "+most, g.jumpHeight(), speed*speed/2000, 0.5)
		})
	}
}

func TestRisingLiftDoesNotSwallowAJump(t *testing.T) {
	for in, want := range map[coyote.Input]float64{press: 45, {Pressed: true}: 11} {
		g, most := newGame(t, lift).riding(0, -300), 0.0
		g.tick(in)
		g.until(coyote.Input{Held: in.Held}, func(ev coyote.Events) bool {
			most = max(most, -g.onLift().Y)
			return ev.Landed
		})
		g.want("height above the lift", most, want, 0.5)
	}
}

func TestJumpFromAPlatformLandsOnTheSameSpot(t *testing.T) {
	for _, preset := range []string{"default", "tight", "casual"} {
		atEachRate(t, []collide.Shape{lift}, func(g *game) {
			g.tune(must(coyote.Preset(preset))).riding(100, 0).tick(press)
			g.until(hold, landed)
			g.ticks(30, idle)
			g.want("x on the platform", g.onLift().X, 0, 1e-3)
		})
	}
}

func TestCoyoteJumpStillInheritsThePlatformsVelocity(t *testing.T) {
	g := newGame(t, lift).set("lift.max_side", "80").riding(100, -100)
	g.until(right, leftFloor)
	g.ticks(3, right)
	g.tick(press)
	g.wantJumps(jump.Ground)
	g.want("vx", g.Vel.X, 80, 1e-9)
	g.want("vy", g.Vel.Y, -400+1000.0/60, 1e-3)
}

func TestPlatformsPushAtAnySpeed(t *testing.T) {
	for _, speed := range []float64{60, 60000} {
		g := newGame(t, block(-30, -40, 1, 40), block(-1e6, 0, 2e6, 16)).riding(speed, 0)
		g.ticks(60, idle)
		g.want("x from the pusher", g.onLift().X, 6.5, 1e-6)
	}
}

func TestWallScrapesARiderOffWithoutCrushing(t *testing.T) {
	g := newGame(t, lift, block(20, -60, 16, 58)).riding(100, 0)
	g.until(idle, leftFloor)
	if g.Stuck || g.Pos.X != 14 {
		t.Errorf("ended as %+v", g.Body)
	}
}

func TestDescendingBlockCrushesWhenTheGapIsTooLow(t *testing.T) {
	for _, speed := range []float64{30, 30000} {
		g := newGame(t, block(-20, -50, 40, 8), ground)
		g.world.SetVelocity(1, vec(0, speed))
		g.until(idle, func(ev coyote.Events) bool {
			block, _ := g.world.Bounds(1)
			if ev.Crushed != (block.Max.Y > -20) {
				t.Fatalf("with the block down to %v, crushed is %t", block.Max.Y, ev.Crushed)
			}
			return ev.Crushed
		})
		for range 20 {
			if g.tick(idle).Crushed || g.Pos != vec(0, 0) {
				t.Fatalf("crushed twice, or pushed to %v", g.Pos)
			}
		}
	}
}

func TestSolidsCrushAgainstCeilingsAndWalls(t *testing.T) {
	g := newGame(t, lift, block(-50, -80, 100, 1)).riding(0, -100)
	g.until(idle, crushed)
	g.want("y", g.Pos.Y, -59, 1e-6)

	g = newGame(t, block(-50, -40, 16, 40), ground, block(30, -40, 1, 40)).riding(100, 0)
	g.until(idle, crushed)
	g.want("x", g.Pos.X, 24, 1e-6)
}

func TestOneWayPlatformsGiveWayRatherThanCrush(t *testing.T) {
	g := newGame(t, oneWay(lift), block(-50, -80, 100, 16), block(-50, 50, 100, 16)).riding(0, -100)
	for range 120 {
		if g.tick(idle).Crushed {
			t.Fatal("crushed by a one-way platform")
		}
	}
	g.want("y", g.Pos.Y, 50, 0)
}

func TestConveyorCarriesAndThrows(t *testing.T) {
	belt := ground
	belt.Conveyor = -60
	g := newGame(t, belt)
	g.ticks(60, idle)
	g.want("x after standing", g.Pos.X, -60, 1e-3)
	g.tick(press)
	g.ticks(29, hold)
	g.want("x after half a second in the air", g.Pos.X, -90, 1e-3)
}

func TestFloorIsTheSurfaceUnderTheMiddleOfTheFeet(t *testing.T) {
	ice := block(10, 0, 100, 16)
	ice.Tag = 4
	g := newGame(t, ledge, ice)
	for range 30 {
		if g.tick(coyote.Input{Move: 0.35}); (g.Floor.Tag == 4) != (g.Pos.X > 10) || (g.Floor.ID == 2) != (g.Pos.X > 10) {
			t.Fatalf("at %v, the floor is %+v", g.Pos, g.Floor)
		}
	}
}

func TestCrumbledFloorGivesCoyoteTime(t *testing.T) {
	g := newGame(t)
	must(g.world.AddGrid(collide.Grid{Origin: vec(-40, -16), Cell: vec(16, 16), Cols: 3,
		Tiles: [][]collide.Shape{nil, {block(0, 0, 16, 16)}}, Cells: []uint16{0, 0, 0, 1, 1, 1}}))
	g.tick(idle)
	must(0, g.world.SetTile(g.Floor.ID, g.Floor.Col, g.Floor.Row, 0))
	if !g.tick(idle).LeftFloor {
		t.Error("still on a floor that is gone")
	}
	g.ticks(3, idle)
	g.tick(press)
	g.wantJumps(jump.Ground)
}

func TestDoorClosingOnTheCharacterPushesItOutOrCrushesIt(t *testing.T) {
	g := newGame(t, ground)
	must(g.world.Add(block(2, -40, 16, 40)))
	if g.tick(idle).Crushed || g.Pos != vec(-4, 0) {
		t.Errorf("a door over its side left it at %v", g.Pos)
	}
	must(g.world.Add(block(-100, -100, 200, 200)))
	if !g.tick(idle).Crushed {
		t.Error("buried with no crush reported")
	}
}

func TestRisingLiftThatCatchesAJumpIsFloor(t *testing.T) {
	g := newGame(t, oneWay(block(-50, 5, 100, 4)), ground)
	g.tick(press)
	g.world.SetVelocity(1, vec(0, -280))
	g.until(hold, func(coyote.Events) bool { return g.onLift().Y > -1e-6 })
	if !g.OnFloor {
		t.Errorf("pushed along in the air: %+v", g.Body)
	}
}

func TestJumpBesideAPlatformsOwnWallLandsOnTheSameSpot(t *testing.T) {
	for _, wallAt := range []float64{6, -22} {
		atEachRate(t, []collide.Shape{lift, block(wallAt, -100, 16, 100)}, func(g *game) {
			g.tick(idle)
			g.world.SetVelocity(1, vec(100, 0))
			g.world.SetVelocity(2, vec(100, 0))
			g.tick(idle)
			g.tick(coyote.Input{Move: wallAt, Pressed: true, Held: true})
			g.until(hold, landed)
			g.want("x on the platform", g.onLift().X, 0, 1e-3)
		})
	}
}

func TestPressBeforeLandingOnARisingLiftKeepsTheAirJump(t *testing.T) {
	start := func() *game {
		g := newGame(t, block(-50, 90, 100, 16)).set("jump.air_jumps", "1")
		g.world.SetVelocity(1, vec(0, -200))
		return g
	}
	g := start()
	g.ticks(start().until(idle, landed)-6, idle)
	g.tick(press)
	g.ticks(6, hold)
	g.wantJumps(jump.Ground)
}

func TestDropThroughKeepsThePlatformsSpeed(t *testing.T) {
	g := newGame(t, oneWay(lift)).riding(100, 0)
	g.tick(dropKeys)
	g.want("vx", g.Vel.X, 100, 0)
}

func TestPlatformDoesNotPushABodyThroughASolidThatItIsIn(t *testing.T) {
	g := newGame(t, block(-50, 10, 100, 8), block(-50, -27, 100, 8)) // its head starts 1 px into the ceiling
	g.world.SetVelocity(1, vec(0, -6000))
	if !g.tick(idle).Crushed || g.Pos != vec(0, 0) {
		t.Errorf("ended as %+v", g.Body)
	}
}
