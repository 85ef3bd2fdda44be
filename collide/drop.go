package collide

import "math"

// A sink is a drop through a one-way slope. One step down is not enough there:
// the next tile is under the body's other foot, and a run can outpace the fall.
// So one-way shapes give way until the whole box is below the slope.
type sink struct {
	normal Vec
	left   float64 // px still to go against the normal; zero when not dropping
}

// DropThrough lets go of a one-way floor, and reports whether it could:
// not on a solid floor, nor with one foot on it.
func (b *Body) DropThrough(space Space) bool {
	if !b.OnFloor || b.Floor.Kind != OneWay {
		return false
	}
	var p probe
	p.open(space)
	p.filter(b)
	b.ride(&p, false)
	if !b.slip(&p) {
		return false
	}
	// Keep pace with a sinking platform, or it would get under the feet again.
	b.Vel.Y = max(b.Vel.Y, b.Floor.Velocity.Y)
	if n := b.Floor.Normal; n.X != 0 {
		b.sink = sink{n, math.Abs(n.X*b.Size.X) + edgeClearance}
	}
	b.OnFloor, b.Floor = false, Surface{}
	return true
}

// slip puts the feet just under the one-way surface that they touch, if there is room.
func (b *Body) slip(p *probe) bool {
	below := b.Pos.Add(Vec{0, edgeClearance})
	if !p.fits(b.boxAt(below)) {
		return false
	}
	b.Pos = below
	return true
}

func (b *Body) sinkBy(move Vec) {
	b.sink.left += b.sink.normal.Dot(move)
	if b.sink.left <= 0 || b.OnFloor || b.Vel.Y < 0 {
		b.sink = sink{}
	}
}
