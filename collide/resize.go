package collide

import "math"

// Resize changes the size around the feet if the new box fits there, and reports
// whether it did. On a slope the feet stay on it. Use it to crouch and stand up.
func (b *Body) Resize(space Space, size Vec) bool {
	if !size.inRange() || size.X < minSize || size.Y < minSize {
		return false
	}
	// Moving platforms may have been stepped already, so judge it where they will put it.
	var p probe
	p.open(space)
	p.filter(b)
	resized := *b
	resized.Stuck = false
	resized.ride(&p, false)
	drop := resized.footingAt(&p, size.X)
	resized.Size, resized.Pos.Y = size, resized.Pos.Y+drop
	if resized.Stuck || !p.fits(resized.Box()) {
		return false
	}
	if drop != 0 && b.solidIn(p.world) != nil {
		b.Pos, b.shown = resized.Pos, resized.shown
	} else {
		b.Pos.Y += drop
	}
	b.Size = size
	return true
}

// footingAt is how much lower the feet stand at another width, since a box
// rests on a slope by one corner.
func (b *Body) footingAt(p *probe, width float64) float64 {
	if !b.OnFloor || width == b.Size.X {
		return 0
	}
	reach := float64(math.Abs(width-b.Size.X)/2*b.steepest()) + touchDistance
	soles, feel := Body{Pos: b.Pos, Size: Vec{width, minSize}}, Vec{0, reach}
	if width > b.Size.X {
		// From as high as the slope could need, or as a ceiling allows.
		soles.Size.X = b.Size.X
		if p.sweep(soles.Box(), Vec{0, -reach}) {
			feel.Y = float64(reach*p.At) + touchDistance
		}
		soles.Pos.Y, soles.Size.X = soles.Pos.Y-feel.Y+touchDistance, width
	}
	if !p.sweep(soles.Box(), feel) || !b.isFloor(p.Normal) || p.Normal.X == 0 && b.Floor.Normal.X == 0 {
		return 0
	}
	soles.advance(feel, &p.Hit)
	return soles.Pos.Y - b.Pos.Y
}
