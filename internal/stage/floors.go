package stage

import (
	"slices"
	"time"

	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/level"
)

const (
	springSpeed = 520 // px/s

	// The least time that ice takes to reach full speed, and to stop from it.
	iceAccelTime = 600 * time.Millisecond
	iceBrakeTime = 900 * time.Millisecond

	// ShakeTime is how long a crumbling block holds once it is stood on.
	ShakeTime = 400 * time.Millisecond
	goneTime  = 2 * time.Second

	slack = time.Microsecond // forgives a rounded dt
)

// Block is a crumbling block that has been stood on.
type Block struct {
	ID  collide.ID // zero once it is gone
	Box collide.Rect
	Age time.Duration // since it was stood on
}

// Gone reports whether the block has left the world.
func (b Block) Gone() bool { return b.ID == 0 }

// feelFloor lets the floor that the hero ended its move on do its work.
func (s *Stage) feelFloor(events *Events) {
	floor := s.Hero.Floor.Tag
	if onIce := floor&level.Ice != 0; onIce != s.onIce {
		events.Slipped = onIce
		s.grip(onIce)
	}
	if !s.Hero.OnFloor {
		return
	}

	// Floor names one shape, and the feet may be on two.
	soles := s.Hero.Box()
	soles.Min.Y, soles.Max.Y = soles.Max.Y, soles.Max.Y+1
	for id, shape := range s.Level.World.Query(soles) {
		events.Sprang = events.Sprang || shape.Tag&level.Spring != 0
		if shape.Tag&level.Crumbling != 0 && !slices.ContainsFunc(s.Broken, func(b Block) bool { return b.ID == id }) {
			s.Broken = append(s.Broken, Block{ID: id, Box: shape.Box})
			events.Cracked = true
		}
	}
	if events.Sprang {
		s.Hero.Launch(collide.Vec{X: s.Hero.Vel.X, Y: -springSpeed}, 0)
	}
}

// grip puts the user's tuning in force, or its slippery twin.
func (s *Stage) grip(onIce bool) {
	s.onIce = onIce
	t := s.tuning
	if onIce {
		t.Run.AccelTime, t.Run.BrakeTime = max(t.Run.AccelTime, iceAccelTime), max(t.Run.BrakeTime, iceBrakeTime)
	}
	_ = s.Hero.SetTuning(t) // s.tuning is valid, and ice keeps it in range
}

// ageBlocks takes away the blocks that have shaken long enough, and brings back
// those that have been gone long enough, unless the hero is in the way.
func (s *Stage) ageBlocks(dt time.Duration) (crumbled, rebuilt bool) {
	world, kept := s.Level.World, s.Broken[:0]
	for _, b := range s.Broken {
		b.Age += dt
		switch {
		case !b.Gone() && b.Age+slack >= ShakeTime:
			world.Remove(b.ID)
			b.ID, crumbled = 0, true
		case b.Age+slack >= ShakeTime+goneTime && !overlap(b.Box, s.Hero.Box()):
			_, _ = world.Add(collide.Shape{Box: b.Box, Tag: level.Crumbling}) // the world took this box before
			rebuilt = true
			continue
		}
		kept = append(kept, b)
	}
	s.Broken = kept
	return crumbled, rebuilt
}

func overlap(a, b collide.Rect) bool {
	return a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y
}
