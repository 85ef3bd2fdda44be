package main

import (
	"testing"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/collide"
)

func TestNoTapChangesTheBounce(t *testing.T) {
	want := fly(-1, -1)
	for press := range 30 {
		if got := fly(press, press+1); got != want {
			t.Errorf("a tap on tick %d bounces %v px, want %v", press, got, want)
		}
	}
}

func TestPressRightAfterTheBounceIsNoJump(t *testing.T) {
	var world collide.World
	must(world.Add(collide.Shape{Box: collide.XYWH(-8, 0, 16, 8), Tag: spring}))
	hero := must(coyote.New(coyote.DefaultTuning(), collide.Vec{}))
	if hero.Update(&world, dt, coyote.Input{}); !bounce(hero) {
		t.Fatal("no bounce")
	}
	if ev := hero.Update(&world, dt, coyote.Input{Pressed: true, Held: true}); ev.Jump.Jumped() {
		t.Errorf("got a %v", ev.Jump)
	}
}
