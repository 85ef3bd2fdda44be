package coyote_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/level"
)

// mirrored turns a shape about x = 0 if side is -1.
func mirrored(s collide.Shape, side float64) collide.Shape {
	a, b := s.Box.Min.X*side, s.Box.Max.X*side
	s.Box.Min.X, s.Box.Max.X, s.Points = min(a, b), max(a, b), slices.Clone(s.Points)
	for i := range s.Points {
		s.Points[i].X *= side
	}
	return s
}

// eachWay runs a test with the default tuning at every tick rate, as drawn (side 1) and mirrored (-1).
func eachWay(t *testing.T, shapes []collide.Shape, test func(g *game, side float64)) {
	for _, side := range []float64{1, -1} {
		var turned []collide.Shape
		for _, s := range shapes {
			turned = append(turned, mirrored(s, side))
		}
		atEachRate(t, turned, func(g *game) { test(g.tune(coyote.DefaultTuning()), side) })
	}
}

// during ticks for a time, and counts the ticks after which something holds.
func (g *game) during(d time.Duration, in coyote.Input, holds func(coyote.Events) bool) (count, ticks int) {
	for ticks = 0; time.Duration(ticks)*g.dt < d-time.Microsecond; ticks++ {
		if ev := g.tick(in); holds != nil && holds(ev) {
			count++
		}
	}
	return count, ticks
}

func (g *game) wait(d time.Duration, in coyote.Input) { g.during(d, in, nil) }

func (g *game) wantAlways(what string, d time.Duration, in coyote.Input, holds func(coyote.Events) bool) {
	g.t.Helper()
	if count, ticks := g.during(d, in, holds); count != ticks {
		g.t.Errorf("at %v a tick and size %v, it is %s on %d ticks of %d, and ends at %v", g.dt, g.Size, what, count, ticks, g.Pos)
	}
}

func alive(ev coyote.Events) bool { return !ev.Crushed }

func TestPlatformPushesACharacterUpASlope(t *testing.T) {
	for width := 6.0; width <= 16; width += 2.5 {
		for _, speed := range []float64{31, 48, 77, 200} {
			eachWay(t, []collide.Shape{ground, block(-40, -32, 16, 32), polygon(8, 0, 24, 0, 24, -16), block(24, -16, 400, 16)}, func(g *game, side float64) {
				g.set("body.width", fmt.Sprint(width)).world.SetVelocity(2, vec(side*speed, 0))
				g.wantAlways("alive", time.Duration(80/speed*1e9), idle, alive)
				g.want("y", g.Pos.Y, -16, 1e-6) // a touch
			})
		}
	}
}

func TestPusherTakesACharacterOverALipThatItCouldWalkOver(t *testing.T) {
	for lip, crushed := range map[float64]bool{2: false, 4: false, 4.5: true} {
		eachWay(t, []collide.Shape{ground, block(-30, -40, 16, 40), block(12, -lip, 400, lip)}, func(g *game, side float64) {
			g.world.SetVelocity(2, vec(side*48, 0))
			if g.wait(700*ms, idle); g.Stuck != crushed || !crushed && g.Pos.Y != -lip {
				t.Errorf("at %v a tick, a lip of %v leaves it at %v, stuck %v", g.dt, lip, g.Pos, g.Stuck)
			}
		})
	}
}

func TestLiftSlipsAHeadRoundACorner(t *testing.T) {
	half := coyote.DefaultTuning().Body.Width / 2
	eachWay(t, []collide.Shape{block(-30, 0, 60, 8), block(half-1, -60, 40, 20)}, func(g *game, side float64) {
		g.world.SetVelocity(1, vec(0, -48))
		g.wantAlways("alive", 700*ms, idle, alive)
		g.want("x", g.Pos.X, -side, 1e-6)
	})
}

func TestHeadIsNudgedIntoAGapThatItOnlyJustFits(t *testing.T) {
	for _, spare := range []float64{0, 0.25, 2} {
		eachWay(t, []collide.Shape{ground, block(-100, -50, 93.5, 16), block(7.5+spare, -50, 100, 16)}, func(g *game, side float64) {
			g.set("body.width", "14").tick(press)
			g.wantAlways("clear of the ceiling", 200*ms, hold, func(ev coyote.Events) bool { return !ev.HitHead })
			g.want("x", g.Pos.X, side/2, 1e-6)
		})
	}
}

func TestLipIsSteppedOverIntoALowPassage(t *testing.T) {
	eachWay(t, []collide.Shape{ground, block(20, -1, 200, 1), block(20, -40, 200, 18)}, func(g *game, side float64) {
		if g.set("body.height", "20").wait(600*ms, coyote.Input{Move: side}); g.Pos.X*side < 30 || g.Pos.Y != -1 {
			t.Errorf("at %v a tick, it ends at %v", g.dt, g.Pos)
		}
	})
}

func TestFallingCharacterEntersAnOpeningThatItPushesToward(t *testing.T) {
	for height, ledge := range map[string]float64{"14": 90, "16": 90, "16.5": 200} {
		eachWay(t, []collide.Shape{block(-100, 200, 400, 16), block(8, -40, 200, 114), block(8, 90, 200, 110)}, func(g *game, side float64) {
			g.set("body.height", height).wait(1200*ms, coyote.Input{Move: side})
			g.want("y with height "+height, g.Pos.Y, ledge, 0)
		})
	}
}

func TestWedgedCharacterStandsOrFalls(t *testing.T) {
	for side, rows := range map[float64]string{1: "..## .P/# .%..", -1: `##.. #\P. ..%.`} {
		atEachRate(t, nil, func(g *game) {
			lvl := must(level.Parse([]byte(strings.ReplaceAll(rows, " ", "\n"))))
			g.world = lvl.World
			g.tune(coyote.DefaultTuning()).set("body.width", "16", "body.height", "16").Respawn(lvl.Spawn)
			in := coyote.Input{Move: side}
			g.wait(400*ms, in)
			g.world.Remove(2)
			if flips, _ := g.during(time.Second, in, func(ev coyote.Events) bool { return ev.Landed || ev.LeftFloor }); flips > 1 {
				t.Errorf("at %v a tick, OnFloor changes %d times", g.dt, flips)
			}
		})
	}
}

func TestSprintStaysOnTheFloorOverAShortSlope(t *testing.T) {
	for edge := 60.0; edge < 80; edge += 1.5 {
		eachWay(t, []collide.Shape{block(-50, 0, 50+edge, 16), polygon(edge, 0, edge, 16, edge+16, 16), block(-50, 16, 900, 16)}, func(g *game, side float64) {
			g.set("run.speed", "570").wantAlways("on the floor", 500*ms, coyote.Input{Move: side}, func(coyote.Events) bool { return g.OnFloor })
			g.want("y", g.Pos.Y, 16, 0)
		})
	}
}

func TestResizeOnASlopeKeepsTheFeetOnIt(t *testing.T) {
	slope := polygon(-100, 100, 100, 100, 100, -100)
	for _, s := range []collide.Shape{slope, oneWay(slope)} {
		eachWay(t, []collide.Shape{s}, func(g *game, _ float64) {
			g.set("body.width", "8", "body.height", "10").Respawn(vec(0, -6))
			g.wait(200*ms, idle)
			for _, size := range []collide.Vec{vec(12, 20), vec(6, 8)} {
				if !g.Resize(g.world, size) {
					t.Fatalf("%v is refused", size)
				}
				g.wantAlways("on the floor", 100*ms, idle, func(coyote.Events) bool { return g.OnFloor })
				g.want("y", g.Pos.Y, -size.X/2, 1e-6)
			}
		})
	}
}

func TestWallJumpClearsAWallThatAdvances(t *testing.T) {
	eachWay(t, []collide.Shape{block(-60, -500, 40, 1000)}, func(g *game, side float64) {
		g.set("wall.jump_height", "40", "wall.jump_speed", "150", "wall.lock", "150ms").world.SetVelocity(1, vec(side*200, 0))
		g.wait(200*ms, idle)
		g.tick(press)
		g.wait(100*ms, hold)
		wall, _ := g.world.Bounds(1)
		if gap := math.Abs(g.Pos.X-wall.Center().X) - 20 - g.Size.X/2; len(g.jumps) != 1 || gap < 10 {
			t.Errorf("at %v a tick, %d jumps leave it %v px from the wall", g.dt, len(g.jumps), gap)
		}
	})
}

func TestRunningAgainstAWallThatRecedesIsAlwaysOnIt(t *testing.T) {
	eachWay(t, []collide.Shape{ground, block(10, -40, 16, 40)}, func(g *game, side float64) {
		g.world.SetVelocity(2, vec(side*50, 0))
		g.wait(500*ms, coyote.Input{Move: side})
		g.wantAlways("on the wall", time.Second, coyote.Input{Move: side}, func(coyote.Events) bool { return g.OnWall })
	})
}

func TestPlatformSteppedInPartsCarriesAllTheWay(t *testing.T) {
	eachWay(t, []collide.Shape{block(-20, 0, 40, 8)}, func(g *game, side float64) {
		g.tick(idle)
		g.world.SetVelocity(1, vec(side*90, -20))
		for range 40 {
			g.world.Step(g.dt / 2)
			g.world.Step(g.dt / 2)
			g.Update(g.world, g.dt, idle)
		}
		g.want("the slip", g.Pos.X-first(g.world.Bounds(1)).Center().X, 0, 1e-6)
	})
}

func first[A, B any](a A, _ B) A { return a }

func TestFloorOfAnotherWorldDoesNotCarry(t *testing.T) {
	g := newGame(t, ground)
	g.ticks(3, idle)
	g.world = newGame(t, block(500, 0, 40, 8), ground).world
	g.world.SetVelocity(1, vec(300, 0))
	g.tick(idle)
	g.want("x", g.Pos.X, 0, 0)
}

func TestDropThroughCalledByTheGameOpensNoCoyoteTime(t *testing.T) {
	atEachRate(t, []collide.Shape{oneWay(block(-20, 0, 40, 4))}, func(g *game) {
		if g.tick(idle); !g.DropThrough(g.world) {
			t.Fatal("it did not drop")
		}
		g.ticks(2, idle)
		g.tick(press)
		g.wantJumps()
	})
}
