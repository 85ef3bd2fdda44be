// Spring adds a spring to a level. Scripted players fall on it and use the jump
// button in different ways, and none of them spoils the bounce.
package main

import (
	"fmt"
	"log"
	"time"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/collide"
)

const dt = time.Second / 60

// fly drops a hero on a spring, with jump down from tick press until tick
// release. It returns how high the bounce goes.
func fly(press, release int) (height float64) {
	var world collide.World
	must(world.Add(collide.Shape{Box: collide.XYWH(-8, 0, 16, 8), Tag: spring}))
	hero := must(coyote.New(coyote.DefaultTuning(), collide.Vec{Y: -32}))

	bounced := false
	for tick := range 70 {
		hero.Update(&world, dt, coyote.Input{Pressed: tick == press, Held: press <= tick && tick < release})
		if bounce(hero) {
			bounced = true
		}
		if bounced {
			height = max(height, -hero.Pos.Y)
		}
	}
	return height
}

func main() {
	fmt.Printf("no press: %.0f px\n", fly(-1, -1))
	fmt.Printf("a tap just before the spring: %.0f px\n", fly(10, 11))
	fmt.Printf("a tap just after it: %.0f px\n", fly(15, 18))
}

func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}
