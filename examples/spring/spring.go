package main

import (
	"github.com/coyote/coyote"
	"github.com/coyote/coyote/collide"
)

const springSpeed = 480 // px/s

const spring collide.Tag = 1 << 16

// bounce launches a hero who stands on a spring, and reports whether it did.
// Call it after each Update.
func bounce(hero *coyote.Character) bool {
	if hero.Floor.Tag&spring == 0 {
		return false
	}
	hero.Launch(collide.Vec{X: hero.Vel.X, Y: -springSpeed}, 0)
	return true
}
