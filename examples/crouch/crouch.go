package main

import (
	"github.com/coyote/coyote"
	"github.com/coyote/coyote/collide"
)

const (
	crouchHeight = 12  // px
	crawlShare   = 0.5 // of the running speed
)

// update runs one tick, crouched if down is held or there is no room to stand.
func update(hero *coyote.Character, world *collide.World, in coyote.Input) {
	body := hero.Tuning().Body
	size := collide.Vec{X: body.Width, Y: body.Height}
	if in.Down {
		size.Y = crouchHeight
	}
	hero.Resize(world, size) // does nothing where the box would not fit
	if crouched(hero) {
		in.Move *= crawlShare
	}
	hero.Update(world, dt, in)
}

func crouched(hero *coyote.Character) bool { return hero.Size.Y == crouchHeight }
