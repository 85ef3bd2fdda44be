package main

import (
	"time"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/collide"
)

const ice collide.Tag = 1 << 16

// A lift shuttles up and down, with its top between two heights.
type lift struct {
	id          collide.ID
	top, bottom float64 // y, in px
	speed       float64 // px/s
}

// steer turns the lift round at each end. Call it before World.Step.
func (l lift) steer(world *collide.World) {
	switch box, _ := world.Bounds(l.id); {
	case box.Min.Y >= l.bottom:
		world.SetVelocity(l.id, collide.Vec{Y: -l.speed})
	case box.Min.Y <= l.top:
		world.SetVelocity(l.id, collide.Vec{Y: l.speed})
	}
}

// grip gives the hero its usual tuning, or a slippery one while it is on ice.
func grip(hero *coyote.Character, t coyote.Tuning) error {
	if hero.Floor.Tag&ice != 0 {
		t.Run.AccelTime, t.Run.BrakeTime = 500*time.Millisecond, 800*time.Millisecond
	}
	return hero.SetTuning(t)
}
