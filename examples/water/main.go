// Water drops a hero through air, wind and water.
package main

import (
	"fmt"
	"log"
	"time"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/collide"
)

const dt = time.Second / 60

func main() {
	for _, place := range []struct {
		name string
		tag  collide.Tag
	}{{"air", 0}, {"wind", wind}, {"water", water}} {
		world := new(collide.World)
		must(world.Add(collide.Shape{Box: collide.XYWH(-500, 50, 1000, 1000), Kind: collide.Sensor, Tag: place.tag}))
		hero := must(coyote.New(coyote.DefaultTuning(), collide.Vec{Y: 60}))
		for range 60 {
			feel(hero, world)
			hero.Update(world, dt, coyote.Input{})
		}
		fmt.Printf("after a second in %s, x is %.0f and it falls at %.0f px/s\n", place.name, hero.Pos.X, hero.Vel.Y)
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}
