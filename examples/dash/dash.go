package main

import (
	"time"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/collide"
)

const (
	dashSpeed = 420 // px/s
	dashTime  = 150 * time.Millisecond
	hitStop   = 100 * time.Millisecond
	stunTime  = 250 * time.Millisecond
)

type player struct {
	*coyote.Character
	left  bool // it faces left
	spent bool // it has dashed since it last stood on a floor
}

// update runs one tick, and starts a dash if one is asked for and ready.
func (p *player) update(world *collide.World, in coyote.Input, dash bool) coyote.Events {
	if in.Move != 0 {
		p.left = in.Move < 0
	}
	if p.OnFloor && !p.Driven() {
		p.spent = false
	}
	if dash && !p.spent && !p.Locked() {
		p.Drive(collide.Vec{X: p.ahead(dashSpeed)}, dashTime)
		p.spent = true
	}
	return p.Update(world, dt, in)
}

// hit stops the player dead for a moment, then throws it backwards.
func (p *player) hit() {
	p.Launch(collide.Vec{X: p.ahead(-180), Y: -200}, stunTime) // this also ends a dash
	p.Freeze(hitStop)
}

// ahead turns a speed the way the player faces.
func (p *player) ahead(speed float64) float64 {
	if p.left {
		return -speed
	}
	return speed
}
