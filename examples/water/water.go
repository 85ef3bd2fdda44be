package main

import (
	"github.com/coyote/coyote"
	"github.com/coyote/coyote/collide"
)

const (
	water collide.Tag = 1 << (16 + iota)
	wind
)

// feel tells the hero what it is in. Call it before each Update.
func feel(hero *coyote.Character, world *collide.World) {
	hero.Surroundings = coyote.Surroundings{}
	if world.Touches(hero.Box(), water) {
		hero.Surroundings.GravityScale, hero.Surroundings.MaxFall = 0.3, 60
	}
	if world.Touches(hero.Box(), wind) {
		hero.Surroundings.Wind.X = -50 // px/s
	}
}
