// Own-physics adds coyote time and jump buffering to a game that already has
// its physics. A scripted player runs off a ledge and presses jump too late.
package main

import (
	"fmt"
	"time"

	"github.com/coyote/coyote/jump"
)

const dt = time.Second / 60

type player struct {
	x, y, vy float64
	onFloor  bool
	jump     jump.State
}

func (p *player) update(pressed, held bool) {
	r := p.jump.Step(jump.DefaultRules(), dt, jump.Input{Ground: p.onFloor, Pressed: pressed, Held: held})
	if r.Jumped() {
		p.vy = -420
	}
	if r.Cut && p.vy < 0 {
		p.vy *= 0.5 // released early: a shorter hop
	}
	if r.Jumped() || r.Dropped != 0 {
		fmt.Println(r) // "jump from ground, 50ms late"
	}
	p.move()
}

// move is the home-made physics: a floor at y = 0, with a pit from x = 48 to 150.
func (p *player) move() {
	above := p.y <= 0
	p.vy += 980 * dt.Seconds()
	p.x += 200 * dt.Seconds()
	p.y += p.vy * dt.Seconds()
	p.onFloor = above && p.y >= 0 && (p.x < 48 || p.x > 150)
	if p.onFloor {
		p.y, p.vy = 0, 0
	}
}

func main() {
	var p player
	for tick := range 90 {
		p.update(tick == 17, tick >= 17)
	}
	fmt.Println("made it across:", p.onFloor)
}
