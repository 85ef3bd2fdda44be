package main

import (
	"github.com/coyote/coyote"
	"github.com/coyote/coyote/collide"
)

const (
	climbSpeed = 60 // px/s
	centring   = 15 // px/s for each px off the middle, or it would jam in a narrow shaft
)

const ladder collide.Tag = 1 << 16

// addLadder puts a ladder in box, with a one-way top to stand on.
func addLadder(world *collide.World, box collide.Rect) error {
	if _, err := world.Add(collide.Shape{Box: box, Kind: collide.Sensor, Tag: ladder}); err != nil {
		return err
	}
	box.Max.Y = box.Min.Y + 1
	_, err := world.Add(collide.Shape{Box: box, Kind: collide.OneWay})
	return err
}

type player struct {
	*coyote.Character
	climbing bool
}

// update runs one tick. Climb is from -1 (up) to 1 (down).
func (p *player) update(world *collide.World, in coyote.Input, climb float64) coyote.Events {
	reach := p.Box()
	if climb > 0 {
		reach.Max.Y++ // feel for a ladder underfoot
	}
	var middle float64
	found := false
	for touch := range world.Along(reach, collide.Vec{}, ladder) {
		middle, found = touch.Box.Center().X, true
	}
	switch {
	case !found:
		p.climbing = false
	case climb != 0 && p.Vel.Y >= 0: // not while rising, or a jump off would grab again
		p.climbing = true
	}

	if p.climbing {
		if climb > 0 {
			p.DropThrough(world) // the one-way top
		}
		p.Drive(collide.Vec{X: (middle - p.Pos.X) * centring, Y: climb * climbSpeed}, dt)
		in.Supported = true // a jump works as from the floor
	}
	ev := p.Update(world, dt, in)
	if ev.Jump.Jumped() || p.OnFloor {
		p.climbing = false
	}
	return ev
}
