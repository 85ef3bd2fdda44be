// Own-collision runs a Character on a collision system of the game's own.
// A scripted player walks over a lip, jumps late off a ledge and meets a wall.
package main

import (
	"fmt"
	"log"
	"time"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/collide"
)

const dt = time.Second / 60

var stage = blocks{
	collide.XYWH(-16, 0, 48, 16),   // the floor
	collide.XYWH(32, -3, 32, 19),   // a lip, then a pit
	collide.XYWH(144, 0, 80, 16),   // the far side
	collide.XYWH(224, -96, 16, 96), // a wall
}

func main() {
	hero, err := coyote.New(coyote.DefaultTuning(), collide.Vec{})
	if err != nil {
		log.Fatal(err)
	}
	for tick := range 120 {
		ev := hero.Update(stage, dt, coyote.Input{Move: 1, Pressed: tick == 33, Held: tick >= 33})
		if ev.Jump.Jumped() {
			fmt.Println(ev.Jump)
		}
		if ev.Landed {
			fmt.Printf("lands at x=%.0f\n", hero.Pos.X)
		}
	}
	fmt.Printf("stops at x=%.0f, on a wall: %t\n", hero.Pos.X, hero.OnWall)
}
