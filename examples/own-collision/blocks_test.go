package main

import (
	"math/rand/v2"
	"testing"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/collide"
)

func TestHeroMovesAsItDoesInAWorld(t *testing.T) {
	room := append(blocks{
		collide.XYWH(-32, -200, 16, 300), collide.XYWH(240, -200, 16, 300),
		collide.XYWH(-32, 40, 288, 16), collide.XYWH(0, -56, 40, 8),
	}, stage...)
	var world collide.World
	for i := range room {
		room[i] = room[i].Add(collide.Vec{X: 0.1, Y: 0.7}) // off the whole pixels, where rounding bites
		b := room[i]
		if _, err := world.Add(collide.Shape{Box: b}); err != nil {
			t.Fatal(err)
		}
	}
	own, err := coyote.New(coyote.DefaultTuning(), collide.Vec{})
	if err != nil {
		t.Fatal(err)
	}
	twin := *own

	random := rand.New(rand.NewPCG(1, 2))
	var in coyote.Input
	for tick := range 5000 {
		if random.IntN(25) == 0 {
			in.Move = float64(random.IntN(3) - 1)
		}
		held := in.Held != (random.IntN(15) == 0)
		in.Pressed, in.Held = held && !in.Held, held

		own.Update(room, dt, in)
		twin.Update(&world, dt, in)
		if d := own.Pos.Sub(twin.Pos); d.Dot(d) > 1e-6 || own.OnFloor != twin.OnFloor {
			t.Fatalf("tick %d: at %v, but at %v in a World", tick, own.Pos, twin.Pos)
		}
	}
}
