package level

import (
	"fmt"
	"math"
	"slices"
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

// AddPlatform adds a shape that shuttles between where it is and travel further
// on, at a speed in px/s.
func (l *Level) AddPlatform(s collide.Shape, travel collide.Vec, speed float64) (collide.ID, error) {
	length := math.Sqrt(travel.Dot(travel))
	if !(length > 0 && speed >= 0 && length+speed < math.MaxFloat64) {
		return 0, fmt.Errorf("level: a platform cannot travel %v at %v px/s; give it some way to go and a speed of 0 or more", travel, speed)
	}
	id, err := l.World.Add(s)
	if err != nil {
		return 0, err
	}
	from, _ := l.World.Bounds(id)
	to := from.Add(travel)
	l.World.SetVelocity(id, travel.Scale(speed/length))
	p := Platform{ID: id, Track: from.Union(to)}
	if l.serials[p] == nil || !slices.Contains(l.Platforms, p) { // a rollback that is played again adds it again
		l.Platforms = append(l.Platforms, p)
	}
	if l.serials == nil {
		l.serials = map[Platform][]uint64{}
	}
	l.serials[p] = append(l.serials[p], l.World.Serial(id))
	l.turns = slices.Grow(l.turns[:0], len(l.Platforms)) // so that Step need not
	return id, nil
}

// Step moves the world on by dt, and turns each platform round at the ends of
// its track. Call it once a tick, in place of [collide.World.Step], before
// updating the characters.
//
// It allocates nothing and keeps nothing outside the world, so
// [collide.World.Restore] rolls it back.
func (l *Level) Step(dt time.Duration) {
	l.turns = l.turns[:0]
	seconds := float64(max(dt, 0)) / 1e9
	for _, p := range l.Platforms {
		box, ok := l.World.Bounds(p.ID)
		if !ok {
			continue
		}
		v, behind, ahead := l.World.Velocity(p.ID), box.Min.Sub(p.Track.Min), p.Track.Max.Sub(box.Max)
		if travel := v.Scale(seconds); (overshoots(behind.X, ahead.X, travel.X) || overshoots(behind.Y, ahead.Y, travel.Y)) && l.holds(p) {
			var mean, after collide.Vec
			mean.X, after.X = shuttle(behind.X, ahead.X, v.X, seconds)
			mean.Y, after.Y = shuttle(behind.Y, ahead.Y, v.Y, seconds)
			l.World.SetVelocity(p.ID, mean)
			l.turns = append(l.turns, turn{p.ID, after})
		}
	}
	l.World.Step(dt)
	for _, t := range l.turns {
		l.World.SetVelocity(t.id, t.after)
	}
}

// holds reports whether p's ID still names the shape that it was added as. After
// a rollback it may name another. One that was read from bytes is taken on trust.
func (l *Level) holds(p Platform) bool {
	serial, added := l.World.Serial(p.ID), l.serials[p]
	return serial == 0 || added == nil || slices.Contains(added, serial)
}

// UsePaths hands the Platforms over to the world, each on a [collide.Path] that
// goes as [Level.Step] would take it. They then cost nothing to step or to
// save, and Platforms lists only those that stand still or stray from their track's
// line. Package game calls it.
func (l *Level) UsePaths() {
	l.Platforms = slices.DeleteFunc(l.Platforms, func(p Platform) bool {
		box, ok := l.World.Bounds(p.ID)
		if !ok || !l.holds(p) {
			return false
		}
		v := l.World.Velocity(p.ID)
		ahead, behind := p.Track.Max.Sub(box.Max), p.Track.Min.Sub(box.Min)
		if v.X < 0 {
			ahead.X, behind.X = behind.X, ahead.X
		}
		if v.Y < 0 {
			ahead.Y, behind.Y = behind.Y, ahead.Y
		}
		const straight = 1e-9 // the most that a velocity may point off its track, as a share
		run := ahead.Sub(behind)
		if along := v.Dot(run); !(float64(along*along) >= (1-straight)*v.Dot(v)*run.Dot(run)) {
			return false
		}
		return l.World.SetPath(p.ID, collide.Path{Points: []collide.Vec{{}, ahead, behind}, Speed: math.Sqrt(v.Dot(v)), Loop: true}) == nil
	})
}

// Clone returns a level that is the same as l, with a world of its own.
func (l *Level) Clone() *Level {
	c := *l
	c.World, c.Platforms, c.turns = l.World.Clone(), slices.Clone(l.Platforms), nil
	c.serials = map[Platform][]uint64{}
	for p, serials := range l.serials {
		c.serials[p] = slices.Clone(serials)
	}
	return &c
}

// A turn is the velocity that a platform ends a tick with,
// which is only known before the tick and only wanted after it.
type turn struct {
	id    collide.ID
	after collide.Vec
}

func overshoots(behind, ahead, travel float64) bool {
	return travel != 0 && (travel < -behind || travel > ahead)
}

// shuttle moves along one axis, with so much room behind and ahead, and returns
// the mean velocity over the tick and the velocity at its end. What is left of a tick
// after a turn is travelled back, so a lap takes as long at every tick rate.
func shuttle(behind, ahead, velocity, seconds float64) (mean, after float64) {
	room, travel := behind+ahead, float64(velocity*seconds)
	if room <= 0 || !overshoots(behind, ahead, travel) {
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
