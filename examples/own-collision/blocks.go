package main

import (
	"math"

	"github.com/coyote/coyote/collide"
)

// blocks is the game's own collision system: a list of solid boxes.
type blocks []collide.Rect

// graze is the overlap, in px, that still counts as touching. Without it,
// rounding would leave a box that was stopped by a block just inside it.
const graze = 1e-6

// Sweep finds the first block in the way. It makes blocks a [collide.Space].
func (bs blocks) Sweep(box collide.Rect, move collide.Vec) (first collide.Hit, ok bool) {
	for _, b := range bs {
		x := cross(b.Min.X-box.Max.X, b.Max.X-box.Min.X, move.X)
		y := cross(b.Min.Y-box.Max.Y, b.Max.Y-box.Min.Y, move.Y)
		if x.inside && y.inside {
			return collide.Hit{Inside: true}, true
		}

		// The box meets the block when the later of its two axes does.
		enter, normal := y.enter, collide.Vec{Y: -math.Copysign(1, move.Y)}
		if x.enter > y.enter {
			enter, normal = x.enter, collide.Vec{X: -math.Copysign(1, move.X)}
		}
		at := max(enter, 0)
		if at <= 1 && at < min(x.leave, y.leave) && (!ok || at < first.At) {
			first, ok = collide.Hit{At: at, Surface: collide.Surface{Normal: normal}}, true
		}
	}
	return first, ok
}

// A crossing is when a box overlaps a block on one axis, in shares of its move.
type crossing struct {
	enter, leave float64
	inside       bool // it overlaps from the start
}

// cross takes the least and greatest offsets at which the two touch.
func cross(lo, hi, move float64) crossing {
	c := crossing{inside: lo < -graze && hi > graze}
	switch {
	case move > 0:
		c.enter, c.leave = lo/move, (hi-graze)/move
	case move < 0:
		c.enter, c.leave = hi/move, (lo+graze)/move
	case c.inside:
		c.leave = math.Inf(1)
	}
	if c.inside {
		c.enter = math.Inf(-1)
	}
	return c
}
