package main

import (
	"math"
	"testing"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/collide"
)

func TestJumpOffIsFullHeightEvenWithUpHeld(t *testing.T) {
	world, p := start()
	for range 20 {
		p.update(world, coyote.Input{}, -1)
	}
	from, top := p.Pos.Y, 0.0
	for tick := range 30 {
		p.update(world, coyote.Input{Pressed: tick == 0, Held: true}, -1)
		top = min(top, p.Pos.Y)
	}
	if got, want := from-top, p.Tuning().Jump.Height; math.Abs(got-want) > 0.1 {
		t.Errorf("jumped %v px, want %v", got, want)
	}
}

func TestPlayerWalksAwayAfterClimbingDown(t *testing.T) {
	world, p := start()
	for range 20 {
		p.update(world, coyote.Input{}, -1)
	}
	for range 40 {
		p.update(world, coyote.Input{}, 1)
	}
	for range 20 {
		p.update(world, coyote.Input{Move: 1}, 0)
	}
	if p.climbing || !p.OnFloor || p.Pos.X < 30 {
		t.Errorf("at %v, climbing %t; want it on the floor, clear of the ladder", p.Pos, p.climbing)
	}
}

func TestNarrowShaftIsEnteredFromAnyStart(t *testing.T) {
	for x := -13.0; x <= 13; x++ {
		world, p := start()
		must(world.Add(collide.Shape{Box: collide.XYWH(-40, -64, 32, 32)}))
		must(world.Add(collide.Shape{Box: collide.XYWH(8, -64, 32, 32)}))
		p.Respawn(collide.Vec{X: x})
		for range 100 {
			p.update(world, coyote.Input{}, -1)
		}
		if p.Pos.Y > -63 {
			t.Errorf("from x %v it is stuck at %v", x, p.Pos)
		}
	}
}
