// Ladder adds climbing to a character. A scripted player climbs to the top,
// stands on it, climbs halfway down, hangs there and jumps off.
package main

import (
	"fmt"
	"log"
	"time"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/collide"
)

const dt = time.Second / 60

// start puts the player at the foot of a ladder 64 px tall. The floor is at y = 0.
func start() (*collide.World, *player) {
	world := new(collide.World)
	must(world.Add(collide.Shape{Box: collide.XYWH(-200, 0, 400, 16)}))
	if err := addLadder(world, collide.XYWH(-8, -64, 16, 64)); err != nil {
		log.Fatal(err)
	}
	return world, &player{Character: must(coyote.New(coyote.DefaultTuning(), collide.Vec{}))}
}

func main() {
	world, p := start()
	for _, step := range []struct {
		name  string
		ticks int
		in    coyote.Input
		climb float64
	}{
		{name: "holds up", ticks: 90, climb: -1},
		{name: "holds down", ticks: 30, climb: 1},
		{name: "waits", ticks: 30},
		{name: "jumps", ticks: 1, in: coyote.Input{Move: 1, Pressed: true, Held: true}},
		{name: "flies", ticks: 60, in: coyote.Input{Move: 1, Held: true}},
	} {
		for range step.ticks {
			if ev := p.update(world, step.in, step.climb); ev.Jump.Jumped() {
				fmt.Println(ev.Jump)
			}
		}
		fmt.Printf("%-10s x=%-3.0f y=%-3.0f climbing=%-5t on floor=%t\n", step.name, p.Pos.X, p.Pos.Y, p.climbing, p.OnFloor)
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}
