package main

import (
	"math"
	"testing"

	"github.com/coyote/coyote"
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
