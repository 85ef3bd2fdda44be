package level

import (
	"math"
	"time"

	"github.com/coyote/coyote/collide"
)

// Platform is a shape that [Level.Step] shuttles back and forth. Its place and
// its speed are the world's: [collide.World.SetVelocity] hurries or stops it,
// and [collide.World.Remove] takes it away.
type Platform struct {
	ID collide.ID
	// Track is the box that the platform stays inside.
	Track collide.Rect
}

// Step moves the world on by dt, and turns each platform round at the ends of
// its track. Call it once a tick, in place of [collide.World.Step], before
// updating the characters.
//
// It allocates nothing and keeps nothing outside the world, so
// [collide.World.Restore] rolls it back.
func (l *Level) Step(dt time.Duration) {
	l.turns = l.turns[:0]
	for _, p := range l.Platforms {
		box, ok := l.World.Bounds(p.ID)
		if !ok {
			continue
		}
		var mean, after collide.Vec
		v, behind, ahead := l.World.Velocity(p.ID), box.Min.Sub(p.Track.Min), p.Track.Max.Sub(box.Max)
		mean.X, after.X = shuttle(behind.X, ahead.X, v.X, dt)
		mean.Y, after.Y = shuttle(behind.Y, ahead.Y, v.Y, dt)
		if mean != v || after != v {
			l.World.SetVelocity(p.ID, mean)
			l.turns = append(l.turns, turn{p.ID, after})
		}
	}
	l.World.Step(dt)
	for _, t := range l.turns {
		l.World.SetVelocity(t.id, t.after)
	}
}

// A turn is the velocity that a platform ends a tick with,
// which is only known before the tick and only wanted after it.
type turn struct {
	id    collide.ID
	after collide.Vec
}

// shuttle moves along one axis, with so much room behind and ahead, and returns
// the mean velocity over dt and the velocity at its end. What is left of a tick
// after a turn is travelled back, so a lap takes as long at every tick rate.
func shuttle(behind, ahead, velocity float64, dt time.Duration) (mean, after float64) {
	room, seconds := behind+ahead, float64(dt)/1e9
	travel := float64(velocity * seconds)
	if dt <= 0 || velocity == 0 || room <= 0 || travel >= -behind && travel <= ahead {
		return velocity, velocity
	}
	// Unfolded, there and back is one lap in one direction.
	lap := room + room
	to := math.Mod(behind+travel, lap)
	if to < 0 {
		to += lap
	}
	after = velocity
	if to > room {
		to, after = lap-to, -velocity
	}
	return (to - behind) / seconds, after
}
