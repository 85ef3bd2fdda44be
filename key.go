package coyote

import (
	"math"

	"github.com/coyote/coyote/internal/keyhash"
)

// Key sums up all of the character that can affect what happens next, and
// leaves out the rest, so one that stands still keeps its key. Characters with
// the same key in the same world behave alike, but for one chance in 2⁶⁴. Use it
// to spot a state seen before, or two peers that disagree. Do not store it:
// keys may change with a release.
func (c *Character) Key() uint64 {
	flags := keyhash.Flag(c.nearWall, 0) | keyhash.Flag(c.launched, 1) | keyhash.Flag(c.thrown, 2) |
		keyhash.Flag(c.crushed, 3) | keyhash.Flag(c.placed, 4) | keyhash.Flag(c.teleported(), 5) | keyhash.Flag(c.bouncing, 6)
	sum := c.physics.key.Ints(c.Body.Key(), c.rules.Key()).Floats(c.takeoff, c.given).Floats(c.drift, c.wall).
		Ints(flags, math.Float64bits(c.fallCap))
	if s := &c.Surroundings; *s != (Surroundings{}) {
		sum = sum.Ints(uint64(s.AccelTime), uint64(s.BrakeTime)).Floats(s.Wind.X, s.Wind.Y).Floats(s.GravityScale, s.MaxFall)
	}
	if c.wall != 0 {
		sum = sum.Floats(c.wallVelocity.X, c.wallVelocity.Y)
	}
	if m := &c.momentum; m.speed != 0 {
		sum = sum.Floats(m.speed, m.fade).Floats(m.total, 0)
	}
	if c.OnFloor || c.CoyoteLeft() > 0 {
		sum = sum.Floats(c.lift, 0)
	}
	if c.Driven() {
		sum = sum.Floats(c.drive.X, c.drive.Y).Ints(uint64(c.driven), 1)
	}
	if c.locked > slack {
		sum = sum.Ints(uint64(c.locked), 2)
	}
	if c.frozen > slack {
		sum = sum.Ints(uint64(c.frozen), 3)
	}
	return uint64(sum)
}
