package coyote

import (
	"math"
	"time"

	"github.com/coyote/coyote/collide"
)

// slack forgives a rounded dt, as in package jump.
const slack = time.Microsecond

// Launch throws the character at a velocity, as a spring or a blow does, and
// ignores steering, but not jumping, for lock. It closes coyote time and cancels
// a waiting press. Neither a jump nor its release will weaken the flight.
func (c *Character) Launch(velocity collide.Vec, lock time.Duration) {
	c.loseFooting()
	c.override(velocity)
	c.driven, c.locked, c.thrown = 0, lock, true
	c.lift, c.nearWall = 0, false
}

// Bounce throws the character up, as off an enemy's head: by heldHeight px while
// jump is held, and by height px if it is not. Like a landing it gives back air
// jumps, and like a Launch it closes coyote time and cancels a waiting press.
func (c *Character) Bounce(height, heldHeight float64) {
	height = min(max(finite(height), 0), maxLength)
	heldHeight = min(max(finite(heldHeight), height), maxLength)
	c.loseFooting()
	c.Refill()
	c.takeoff = float64(c.physics.groundJump * math.Sqrt(heldHeight/c.tuning.Jump.Height))
	c.Vel.Y, c.given = -c.takeoff, -math.Sqrt(2*c.physics.rise*height)
	c.driven, c.lift, c.nearWall, c.bouncing = 0, 0, false, true
}

// loseFooting closes coyote time and cancels a waiting press.
func (c *Character) loseFooting() {
	c.rules.Launch()
	c.launched = true
}

// Drive holds the character at a velocity for d, with no gravity or steering,
// as a dash or a ladder does. It still collides. A jump or a Launch ends it
// early, and so does a d of zero. Afterwards the character keeps the velocity
// and slows as usual.
func (c *Character) Drive(velocity collide.Vec, d time.Duration) {
	c.override(velocity)
	c.drive, c.driven = c.Vel, d
}

// override replaces the velocity, and with it any jump in progress.
func (c *Character) override(velocity collide.Vec) {
	c.Vel = collide.Vec{X: finite(velocity.X), Y: finite(velocity.Y)}
	c.takeoff, c.given, c.drift, c.fallCap, c.bouncing, c.momentum = 0, 0, 0, 0, false, momentum{}
}

// Driven reports whether a [Character.Drive] is still in force.
func (c *Character) Driven() bool { return c.driven > slack }

// Locked reports whether steering is being ignored: during a Freeze, or the
// lock of a Launch or a wall jump.
func (c *Character) Locked() bool { return c.locked > slack || c.frozen > slack }

// Freeze stops the character's time for d: hit-stop. Its velocity and windows
// keep, a press stays fresh in the buffer, and moving platforms still carry it.
func (c *Character) Freeze(d time.Duration) { c.frozen = d }

// Refill gives back every air jump, as landing does.
func (c *Character) Refill() { c.rules.Refill() }

// spend takes a tick from a timer, and reports whether it had one to give.
func spend(left *time.Duration, dt time.Duration) bool {
	if *left <= slack {
		return false
	}
	*left = max(*left-max(dt, 0), 0)
	return true
}
