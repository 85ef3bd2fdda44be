package main

import (
	"time"

	"github.com/coyote/coyote/collide"
)

const (
	gravity   = 980 // px/s²
	pushSpeed = 60  // px/s
)

// newCrate adds a crate that others can push and stand on.
func newCrate(world *collide.World, feet collide.Vec) (*collide.Body, error) {
	crate := collide.NewBody(feet, collide.Vec{X: 16, Y: 16})
	crate.PushSpeed = pushSpeed
	_, err := world.AddBody(&crate, 0)
	return &crate, err
}

// moveCrate lets a crate fall. Call it once a tick, after World.Step.
func moveCrate(crate *collide.Body, world *collide.World, dt time.Duration) {
	crate.Vel.Y += float64(gravity * dt.Seconds())
	crate.MoveAndSlide(world, dt)
}
