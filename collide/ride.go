package collide

import (
	"math"
	"slices"
)

const (
	// maxPushes bounds the contacts that one ride resolves.
	maxPushes = 12

	// maxSqueeze is how many times faster than its pushers a body may be
	// squeezed out of a wedge. A nearly flat one would fire it across the level.
	maxSqueeze = 4
)

// owesRide reports whether platforms have moved since it was last asked,
// so that the body rides each World.Step once.
func (b *Body) owesRide(w *World) bool {
	if w == nil || b.steps == w.steps {
		return false
	}
	b.steps = w.steps
	return w.hasPlatforms()
}

// ride catches the body up with the last World.Step.
func (b *Body) ride(p *probe) {
	var carry Vec
	if b.OnFloor {
		if floor := p.world.find(b.Floor.ID); floor != nil && !floor.off {
			carry = p.world.motionOf(floor).moved
		}
	}
	if carry != (Vec{}) || p.nearMover(b.Box()) {
		b.rideStep(p.world, carry)
	}
}

// rideStep plays the Step again with the body in it. The body wants to go
// along with its floor, and each surface that it meets bends that.
// Nothing is pushed out afterwards, so no platform is too fast or too thin.
func (b *Body) rideStep(w *World, carry Vec) {
	r := ride{want: carry, move: carry, left: 1}
	for range maxPushes {
		p, at, ok := r.next(w, b.Box())
		if r.buried {
			b.Stuck = r.pushes > 0 // going on could take it right through that solid
			return
		}
		b.Pos = b.Pos.Add(r.move.Scale(r.left * at))
		if !ok {
			return
		}
		if at*r.left*p.moved.Sub(r.move).length() > skin {
			r.pushes = 0 // older contacts may be over; those that aren't are met again
		}
		r.left = float64(r.left * (1 - at))
		if !r.yield(p) {
			break
		}
	}
	b.Stuck = true
}

// A ride is a body's way through one Step. Moves are per whole Step.
type ride struct {
	want, move Vec
	left       float64 // the share of the Step still to play
	buried     bool    // it is being moved while inside a solid

	push   [maxPushes]push // the surfaces in contact
	pushes int
	passed [maxPushes]*item // one-way platforms that gave way rather than crush
	passes int
}

// A push is a surface that the body must keep ahead of.
type push struct {
	normal, moved Vec
	oneWay        *item // nil for a solid
}

// short is how far move falls short of keeping ahead.
func (p push) short(move Vec) float64 { return p.normal.Dot(p.moved.Sub(move)) }

// next finds the first surface met in the rest of the Step, and the share of
// that rest which comes before it.
func (r *ride) next(w *World, box Rect) (p push, at float64, ok bool) {
	var first sweep
	for it := range w.near(box.swept(r.move.Scale(r.left))) {
		// Seen from the platform, it stands still and the body does all the moving.
		m := w.motionOf(it)
		s := sweep{box: box, move: r.move.Sub(m.moved).Scale(r.left), solidsOnly: slices.Contains(r.passed[:r.passes], it)}
		if s.move.length() < samePlace {
			continue
		}
		s.item(it, m.at.Sub(m.moved.Scale(r.left)), box.swept(s.move).Grow(-searchInset))
		if s.shape == nil {
			continue
		}
		if s.touched == 0 {
			r.buried = r.move != Vec{} // left alone, it is for the move to free
			continue
		}
		if first.shape == nil || s.beats(&first.contact, Vec{s.move.length(), first.move.length()}) {
			first = s
		}
	}
	if first.shape == nil {
		return push{}, 1, false
	}
	p = push{normal: first.normal, moved: w.motionOf(first.owner).moved}
	if first.shape.Kind == OneWay {
		p.oneWay = first.owner
	}
	return p, first.at, true
}

// yield finds a move that keeps ahead of p and the other surfaces in contact.
// It reports false if there is none: the body is crushed.
func (r *ride) yield(p push) bool {
	r.push[r.pushes] = p
	r.pushes++
	for !r.solve() {
		i := slices.IndexFunc(r.push[:r.pushes], func(p push) bool { return p.oneWay != nil })
		if i < 0 {
			return false
		}
		r.passed[r.passes] = r.push[i].oneWay
		r.passes++
		r.pushes--
		r.push[i] = r.push[r.pushes]
	}
	return true
}

// solve picks the move nearest to the wanted one that suits every push.
// In a plane that is the wanted move, a slide along one surface, or the
// crease of two.
func (r *ride) solve() bool {
	pushes := r.push[:r.pushes]
	best := r.want.length()
	for _, p := range pushes {
		best += p.moved.length()
	}
	best, found := float64(best*maxSqueeze)+skin, false

	try := func(move Vec) {
		for _, p := range pushes {
			if p.short(move) > pushError {
				return
			}
		}
		if d := move.Sub(r.want).length(); d < best {
			r.move, best, found = move, d, true
		}
	}
	try(r.want)
	for i, p := range pushes {
		// Floors lift and walls shove, so a body does not slip down a rising slope.
		if n := p.normal; math.Abs(n.Y) >= math.Abs(n.X) {
			try(r.want.Add(Vec{0, p.short(r.want) / n.Y}))
		} else {
			try(r.want.Add(Vec{p.short(r.want) / n.X, 0}))
		}
		for _, q := range pushes[:i] {
			if det := p.normal.cross(q.normal); det != 0 {
				along := q.normal.Scale(p.normal.Dot(p.moved)).Sub(p.normal.Scale(q.normal.Dot(q.moved)))
				try(Vec{along.Y / det, -along.X / det})
			}
		}
	}
	return found
}
