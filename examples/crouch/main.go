// Crouch lets a character duck. A scripted player is stopped by a low tunnel,
// crawls in, lets go of down inside, and stands up only at the far end.
package main

import (
	"fmt"
	"log"
	"time"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/collide"
)

const dt = time.Second / 60

// start puts the hero, 20 px tall, before a tunnel 16 px high from x = 48 to 112.
func start() (*collide.World, *coyote.Character) {
	world := new(collide.World)
	must(world.Add(collide.Shape{Box: collide.XYWH(0, 0, 256, 16)}))
	must(world.Add(collide.Shape{Box: collide.XYWH(48, -32, 64, 16)}))
	return world, must(coyote.New(coyote.DefaultTuning(), collide.Vec{X: 24}))
}

func main() {
	world, hero := start()
	for tick := range 110 {
		wasCrouched, wasBlocked := crouched(hero), hero.OnWall
		update(hero, world, coyote.Input{Move: 1, Down: 20 <= tick && tick < 40})
		switch {
		case hero.OnWall && !wasBlocked:
			fmt.Printf("tick %d: too tall at x=%.0f\n", tick, hero.Pos.X)
		case crouched(hero) && !wasCrouched:
			fmt.Printf("tick %d: crouches\n", tick)
		case tick == 40:
			fmt.Printf("tick %d: lets go of down at x=%.0f, crouched: %t\n", tick, hero.Pos.X, crouched(hero))
		case !crouched(hero) && wasCrouched:
			fmt.Printf("tick %d: stands up at x=%.0f\n", tick, hero.Pos.X)
		}
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}
