package main

import (
	"testing"

	"github.com/coyote/coyote"
)

func TestHeroStandsUpOnTheFirstTickClearOfTheTunnel(t *testing.T) {
	const exit = 112
	world, hero := start()
	for range 40 {
		update(hero, world, coyote.Input{Move: 1, Down: true})
	}
	for range 70 {
		inside := hero.Box().Min.X < exit
		update(hero, world, coyote.Input{Move: 1})
		if crouched(hero) != inside || hero.Stuck {
			t.Fatalf("at x=%v: crouched %t, stuck %t", hero.Pos.X, crouched(hero), hero.Stuck)
		}
	}
	if crouched(hero) {
		t.Error("never came out")
	}
}
