package collide

import "math"

// RayHit is the first thing in the way of a ray.
type RayHit struct {
	Hit
	Point Vec
}

// Ray finds the first surface on the straight line between two points, for
// sight, ledge tests and grappling hooks. It passes through sensors and what the
// filter names, and meets a one-way shape only from above. It may skim along a
// surface, but cannot slip between two shapes that touch. A ray that starts
// inside a solid has Inside set.
func (w *World) Ray(from, to Vec, ignore Filter) (hit RayHit, ok bool) {
	from, to = from.sanitized(), to.sanitized()
	move := to.Sub(from)
	if hit.Hit, ok = w.SweepIgnoring(Rect{from, from}, move, ignore); !ok {
		hit.At = 1
	}
	if seam, found := w.seam(from, move, hit.At, ignore); found {
		hit.Hit, ok = seam, true
	}
	if !ok {
		return RayHit{}, false
	}
	if face, found := w.face(from, move, hit.At, ignore); found && !hit.Inside {
		hit.Normal = face
	}
	end := Body{Pos: from}
	end.advance(move, &hit.Hit)
	hit.Point = end.Pos
	return hit, true
}

// face returns the normal that is met just to both sides of a ray, at a share of its
// move. The ray itself may have met a corner that is buried in that face.
func (w *World) face(from, move Vec, at float64, ignore Filter) (Vec, bool) {
	length := math.Sqrt(move.Dot(move))
	if length < touchDistance {
		return Vec{}, false
	}
	aside, step := Vec{-move.Y, move.X}.Scale(seamWidth/length), move.Scale(edgeClearance/length)
	start := from.Add(move.Scale(at)).Sub(step)
	a, b := start.Add(aside), start.Sub(aside)
	left, _ := w.SweepIgnoring(Rect{a, a}, step.Scale(2), ignore)
	right, ok := w.SweepIgnoring(Rect{b, b}, step.Scale(2), ignore)
	return right.Normal, ok && !right.Inside && left.Normal == right.Normal
}

// seam finds where a ray first has a solid on both sides, before a share of its move.
func (w *World) seam(from, move Vec, before float64, ignore Filter) (Hit, bool) {
	length := math.Sqrt(move.Dot(move))
	if length < touchDistance {
		return Hit{}, false
	}
	aside, tie := Vec{-move.Y, move.X}.Scale(seamWidth/length), skin/length
	ignore.OneWay = true
	for at := 0.0; at < before-tie; {
		var sides [2]Hit
		for i, way := range [...]float64{1, -1} {
			start := from.Add(move.Scale(at)).Add(aside.Scale(way))
			hit, ok := w.SweepIgnoring(Rect{start, start}, move.Scale(before-at), ignore)
			if !ok {
				return Hit{}, false
			}
			hit.At = at + float64(hit.At*(before-at))
			sides[i] = hit
		}
		near, far := sides[0], sides[1]
		if near.At > far.At || far.Inside {
			near, far = far, near
		}
		// Go on to where the later side meets something, and see if the other still does.
		if far.At-near.At <= tie {
			return far, far.At < before-tie
		}
		at = far.At
	}
	return Hit{}, false
}
