// Crate has a scripted player push a crate onto a lift, climb on it, and ride up.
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
	world := new(collide.World)
	must(world.Add(collide.Shape{Box: collide.XYWH(0, 0, 96, 16)}))
	lift := must(world.Add(collide.Shape{Box: collide.XYWH(96, 0, 64, 16)}))
	must(0, world.SetPath(lift, collide.Path{
		Points: []collide.Vec{{}, {Y: -80}}, Speed: 40, Waits: []time.Duration{3 * time.Second, time.Second},
	}))

	crate := must(newCrate(world, collide.Vec{X: 64, Y: -40}))
	hero := must(coyote.New(coyote.DefaultTuning(), collide.Vec{X: 16}))
	must(world.AddBody(&hero.Body, 0)) // so that crates meet the hero too

	play := func(in coyote.Input, until func() bool) {
		for ; !until() && world.Time() < 10*time.Second; in.Pressed = false {
			world.Step(dt)
			moveCrate(crate, world, dt)
			hero.Update(world, dt, in)
		}
	}
	play(coyote.Input{}, func() bool { return crate.OnFloor })
	play(coyote.Input{Move: 1}, func() bool { return crate.Pos.X >= 128 })
	fmt.Println("the crate is on the lift:", crate.Floor.ID == lift)

	play(coyote.Input{Move: 0.2, Pressed: true, Held: true}, func() bool { return hero.Floor.ID == crate.Shape })
	play(coyote.Input{}, func() bool { return world.Time() > 5500*time.Millisecond })
	fmt.Printf("the crate rode up %.0f px, and the hero on it is %.0f px up\n", -crate.Pos.Y, -hero.Pos.Y)
}

func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}
