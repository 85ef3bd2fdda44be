package collide_test

import (
	"fmt"
	"log"
	"time"

	"github.com/coyote/coyote/collide"
)

// A box falls onto a floor and runs into a wall.
func ExampleBody_MoveAndSlide() {
	var world collide.World
	for _, box := range []collide.Rect{collide.XYWH(0, 96, 320, 16), collide.XYWH(160, 0, 16, 96)} {
		if _, err := world.Add(collide.Shape{Box: box}); err != nil {
			log.Fatal(err)
		}
	}
	body := collide.NewBody(collide.Vec{X: 24, Y: 40}, collide.Vec{X: 12, Y: 20})

	const dt = time.Second / 60
	for range 60 {
		body.Vel.X = 200
		body.Vel.Y += 980 * dt.Seconds()
		body.MoveAndSlide(&world, dt)
	}
	fmt.Println(body.Pos, body.OnFloor, body.OnWall)
	// Output: {154 96} true true
}
