package coyote

import (
	"math"
	"time"

	"github.com/coyote/coyote/collide"
)

const (
	// touching is how near a wall counts as touched, in px.
	touching = 1e-3

	// upright is the least sideways part of the normal of a wall that can be
	// slid down or jumped off: it leans by no more than 15°.
	upright = 0.965
)

// prepare readies a character that has just spawned, been moved, or been given
// a bad number. It reports whether it is somewhere new.
func (c *Character) prepare(space collide.Space, in *Input) (respawned bool) {
	in.Move = min(max(finite(in.Move), -1), 1)
	c.Vel = collide.Vec{X: finite(c.Vel.X), Y: finite(c.Vel.Y)}
	if c.placed {
		return c.teleported()
	}
	// Feel for the floor, so that a press on the first tick jumps.
	c.OnFloor, c.placed = true, true
	c.MoveAndSlide(space, 0)
	c.settle(space)
	return true
}

// teleported reports whether the game has moved it by more than a nudge since the last tick.
func (c *Character) teleported() bool {
	return c.placed && (math.Abs(c.Pos.X-c.feet.X) > c.Size.X || math.Abs(c.Pos.Y-c.feet.Y) > c.Size.Y)
}

func finite(x float64) float64 {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return 0
	}
	return x
}

// run steers toward the speed that the stick asks for.
func (c *Character) run(dt time.Duration, stick float64) change {
	control := 1.0
	if !c.standing() {
		control = c.tuning.Run.AirControl
	}
	own, target := c.Vel.X-c.drift, float64(stick*c.tuning.Run.Speed)
	if spend(&c.locked, dt) || control == 0 || c.Vel.X == target+c.drift {
		return steady(c.Vel.X)
	}
	pace, least := c.physics.accel, c.Surroundings.AccelTime
	if (target-own)*own < 0 {
		pace, least = c.physics.brake, c.Surroundings.BrakeTime
	}
	if least > 0 {
		pace = min(pace, rate(c.tuning.Run.Speed, least))
	}
	return approach(c.Vel.X, target+c.drift, float64(pace*control*seconds(dt)))
}

// fall applies gravity, and the wall slide.
func (c *Character) fall(dt time.Duration, stick float64) change {
	if c.standing() {
		return steady(0)
	}
	vy, maxFall := c.Vel.Y, c.physics.maxFall
	if slide := c.tuning.Wall.SlideSpeed; slide > 0 && c.OnWall && stick*c.Wall.Normal.X < 0 && math.Abs(c.Wall.Normal.X) >= upright {
		vy, maxFall = min(vy, slide), min(maxFall, slide)
	}
	if c.given < 0 {
		c.given = min(c.given+float64(c.physics.rise*seconds(dt)), 0)
	}
	return c.physics.gravity(vy, c.takeoff, maxFall, seconds(dt))
}

// move slides by the tick's mean velocity, and keeps the end velocity on each
// axis where nothing got in the way.
func (c *Character) move(space collide.Space, dt time.Duration, x, y change) {
	if c.Stuck && !c.crushed {
		return // crushed earlier in this tick; a thin crusher has passed, and moving would forget it
	}
	carry, stood := c.carry(), c.standing()
	c.Vel = collide.Vec{X: x.mean, Y: y.mean}
	c.MoveAndSlide(space, dt)
	if c.Vel.X == x.mean && !c.Stuck {
		c.Vel.X = x.end
	} else {
		c.drift = min(max(c.drift, min(c.Vel.X, 0)), max(c.Vel.X, 0)) // as much as the wall left
	}
	if c.Vel.Y == y.mean && !c.OnFloor && !c.Stuck {
		c.Vel.Y = y.end
	} else {
		c.takeoff, c.given = 0, 0
	}
	switch {
	case !stood || c.OnFloor || c.Stuck:
	case c.thrown:
		c.loseFooting() // knocked off a ledge, which opens no coyote time
	case !c.Driven():
		c.takeDrift(carry)
	}
	if c.thrown {
		c.thrown = c.locked > slack
	}
}

// carry is how fast the floor takes the character sideways.
func (c *Character) carry() float64 { return c.Floor.Velocity.X + c.Floor.Conveyor }

// takeDrift takes a floor's carry along into the air.
func (c *Character) takeDrift(carry float64) {
	most := c.tuning.Lift.MaxSide
	c.drift = min(max(carry, -most), most)
	c.Vel.X += c.drift
}

// settle notes what the next tick can jump from.
func (c *Character) settle(space collide.Space) {
	switch {
	case c.OnFloor:
		// The floor does the carrying from here. Its lift is kept for coyote time.
		c.Vel.X, c.drift, c.lift = c.Vel.X-c.drift, 0, 0
		if rising := c.Floor.Velocity.Y; rising < 0 {
			c.lift = max(rising, -c.tuning.Lift.MaxUp)
		}
	case c.physics.wallJump > 0:
		c.feelForWall(space)
	}
}

// feelForWall finds the nearer wall within reach, pushed into or not.
func (c *Character) feelForWall(space collide.Space) {
	nearest := math.Inf(1)
	for _, side := range [...]float64{-1, 1} {
		hit, ok := space.Sweep(c.Box(), collide.Vec{X: side * (c.tuning.Wall.Reach + touching)})
		// A wall being left is still in reach for a tick or two, and would give a second jump.
		leaving := side*c.Vel.X < min(side*hit.Velocity.X, 0)
		if ok && !leaving && hit.Kind == collide.Solid && -side*hit.Normal.X >= upright && hit.At < nearest {
			c.nearWall, c.wall, nearest = true, -side, hit.At
		}
	}
}
