package collide_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/coyote/coyote/collide"
)

// A yard is a world with solid bodies of 16 px, which all fall, and of which the first walks.
type yard struct {
	*collide.World
	bodies  []collide.Body
	dt      time.Duration
	reverse bool // they move from the last to the first
	side    float64
}

// eachYard runs a test at several rates, mirrored, and in both orders. The shapes must be symmetric.
func eachYard(t *testing.T, shapes []collide.Shape, feet []collide.Vec, test func(*yard)) {
	for _, hz := range []time.Duration{30, 60, 144} {
		for variant := range 4 {
			y := &yard{World: world(t, shapes...), dt: time.Second / hz, reverse: variant%2 == 1, side: float64(variant/2*2 - 1)}
			for _, at := range feet {
				b := collide.NewBody(vec(at.X*y.side, at.Y), vec(16, 16))
				b.PushSpeed = 40
				if _, err := y.AddBody(&b, 0); err != nil {
					t.Fatal(err)
				}
				y.bodies = append(y.bodies, b)
			}
			test(y)
		}
	}
}

func (y *yard) run(seconds, vx float64) {
	for range int(math.Round(seconds / y.dt.Seconds())) {
		y.Step(y.dt)
		for i := range y.bodies {
			if y.reverse {
				i = len(y.bodies) - 1 - i
			}
			b := &y.bodies[i]
			if b.Vel = vec(0, b.Vel.Y+980*y.dt.Seconds()); i == 0 {
				b.Vel.X = vx * y.side
			}
			b.MoveAndSlide(y.World, y.dt)
		}
	}
}

func (y *yard) want(t *testing.T, tolerance float64, feet ...collide.Vec) {
	t.Helper()
	y.run(y.dt.Seconds(), 0) // each catches up with what the others did to it
	for i, at := range feet {
		if b := y.bodies[i]; !near(b.Pos.X*y.side, at.X, tolerance) || !near(b.Pos.Y, at.Y, tolerance) || b.Stuck || !b.OnFloor {
			t.Errorf("at %v a tick, reverse %v, side %v: body %d is at %v, on the floor %v, stuck %v; want %v", y.dt, y.reverse, y.side, i, b.Pos, b.OnFloor, b.Stuck, at)
		}
	}
}

var yardFloor = []collide.Shape{block(-300, 0, 600, 16)}

func TestCratesFallIntoAStack(t *testing.T) {
	eachYard(t, yardFloor, []collide.Vec{vec(0, -70), vec(4, -10), vec(-3, -40)}, func(y *yard) {
		y.run(1, 0)
		y.want(t, 1e-6, vec(0, -32), vec(4, 0), vec(-3, -16))
	})
}

func TestStackRidesALift(t *testing.T) {
	for _, v := range []collide.Vec{vec(70, 0), vec(0, -200), vec(0, 200), vec(90, -50)} {
		eachYard(t, yardFloor, []collide.Vec{vec(0, -32), vec(4, 0), vec(-3, -16)}, func(y *yard) {
			y.run(0.5, 0)
			y.SetVelocity(1, vec(v.X*y.side, v.Y))
			y.run(1, 0)
			y.SetVelocity(1, vec(0, 0))
			y.want(t, 1e-3, v.Add(vec(0, -32)), v.Add(vec(4, 0)), v.Add(vec(-3, -16)))
		})
	}
}

func TestCratesArePushedAtTheirSpeedWithWhatStandsOnThem(t *testing.T) {
	eachYard(t, yardFloor, []collide.Vec{vec(0, 0), vec(16, 0), vec(32, 0), vec(18, -16)}, func(y *yard) {
		y.run(0.5, 0)
		y.run(1, 150)
		y.want(t, 1e-3, vec(40, 0), vec(56, 0), vec(72, 0), vec(58, -16))
	})
}

func TestCrateAgainstAWallOrWithNoPushSpeedStays(t *testing.T) {
	eachYard(t, append(yardFloor, block(40, -50, 16, 50), block(-56, -50, 16, 50)), []collide.Vec{vec(0, 0), vec(16, 0)}, func(y *yard) {
		y.bodies[1].PushSpeed = 0
		y.run(0.5, 0)
		y.run(1, 150)
		y.want(t, 1e-6, vec(0, 0), vec(16, 0))
		y.bodies[1].PushSpeed = 40
		y.run(1, 150)
		y.want(t, 1e-6, vec(16, 0), vec(32, 0))
	})
}

func TestWalkerCarriesWhoeverStandsOnIt(t *testing.T) {
	eachYard(t, yardFloor, []collide.Vec{vec(0, 0), vec(3, -16)}, func(y *yard) {
		y.run(0.5, 0)
		y.run(1, 90)
		y.want(t, 1e-3, vec(90, 0), vec(93, -16))
	})
}

func TestPlatformPushesARowOfCratesAndCrushesOnlyAtAWall(t *testing.T) {
	shapes := append(slices.Clone(yardFloor), block(-8, -30, 16, 30), block(100, -50, 16, 50), block(-116, -50, 16, 50))
	eachYard(t, shapes, []collide.Vec{vec(20, 0), vec(40, 0)}, func(y *yard) {
		y.SetVelocity(2, vec(60*y.side, 0))
		y.run(1, 0)
		y.SetVelocity(2, vec(0, 0))
		y.want(t, 1e-3, vec(76, 0), vec(92, 0))
		y.SetVelocity(2, vec(60*y.side, 0))
		if y.run(0.1, 0); !y.bodies[0].Stuck && !y.bodies[1].Stuck {
			t.Errorf("neither is crushed: %v, %v", y.bodies[0].Pos, y.bodies[1].Pos)
		}
	})
}

func TestGhostMovesNothingAndABodyIsAddedOnce(t *testing.T) {
	eachYard(t, yardFloor, []collide.Vec{vec(0, 0), vec(20, 0)}, func(y *yard) {
		y.run(0.5, 0)
		key, ghost := y.Key(), y.bodies[0].Ghost()
		ghost.Vel.X = 500 * y.side
		if ghost.MoveAndSlide(y.World, y.dt*5); y.Key() != key || ghost.Pos.X != 4*y.side {
			t.Errorf("the ghost is at %v", ghost.Pos)
		}
		if _, err := y.AddBody(&y.bodies[0], 0); err == nil {
			t.Error("it was added twice")
		}
	})
}
