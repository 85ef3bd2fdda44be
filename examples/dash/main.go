// Dash adds a dash, hit-stop and knock-back to a character. A scripted player
// dashes over a pit too wide to jump, and runs into an enemy.
package main

import (
	"fmt"
	"log"
	"time"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/collide"
)

const dt = time.Second / 60

const enemy collide.Tag = 1 << 16

// start puts the player before a pit from x = 64 to 208.
func start() (*collide.World, *player) {
	world := new(collide.World)
	must(world.Add(collide.Shape{Box: collide.XYWH(-64, 0, 128, 16)}))
	must(world.Add(collide.Shape{Box: collide.XYWH(208, 0, 400, 16)}))
	return world, &player{Character: must(coyote.New(coyote.DefaultTuning(), collide.Vec{X: 24}))}
}

func main() {
	world, p := start()
	bat := must(world.Add(collide.Shape{Box: collide.XYWH(330, -16, 16, 16), Kind: collide.Sensor, Tag: enemy}))

	for tick := range 150 {
		in := coyote.Input{Move: 1, Pressed: tick == 20, Held: tick >= 20}
		dashing := p.Driven()
		if p.update(world, in, tick == 42).Landed {
			fmt.Printf("tick %d: lands at x=%.0f\n", tick, p.Pos.X)
		}
		if p.Driven() && !dashing {
			fmt.Printf("tick %d: dashes from x=%.0f\n", tick, p.Pos.X)
		}
		if world.Touches(p.Box(), enemy) {
			p.hit()
			world.Remove(bat)
			fmt.Printf("tick %d: is hit at x=%.0f\n", tick, p.Pos.X)
		}
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}
