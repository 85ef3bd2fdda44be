package collide

import (
	"errors"
	"fmt"
)

// solidBody is what the world knows of a Body that is solid to others: enough to
// move it while the Body itself is elsewhere. Its item's offset is its feet. It never changes.
type solidBody struct {
	size   Vec
	ignore Filter

	floorAngle, snap, stepHeight, ledgeNudge, cornerNudge, pushSpeed float64
}

// AddBody makes a body solid to other bodies: a crate, an enemy to stand on,
// another player. It sets b.Shape to a new shape with that tag, which follows the
// body, and takes its size and settings, at each move. [World.Remove] takes the shape away again.
//
// Solid bodies stop each other, stack, and ride platforms together. They may
// be moved in any order. Make the hero solid too, or a crate that falls on it
// will crush it. Moving a solid body changes the world, so use one goroutine.
func (w *World) AddBody(b *Body, tag Tag) (ID, error) {
	if b.solidIn(w) != nil {
		return 0, errors.New("collide: the body is solid already; Remove its Shape first, or set Shape to 0 in a copy")
	}
	if !b.Pos.inRange() || !b.Size.inRange() || b.Size.X < minSize || b.Size.Y < minSize {
		return 0, fmt.Errorf("collide: body at %v with size %v; keep it within ±%.0f px, and at least %v px each way", b.Pos, b.Size, limit, minSize)
	}
	body := new(b.solid())
	it := &item{body: body, moves: true, motion: motion{at: b.Pos}, shape: convex{Shape: Shape{Box: body.box(), Tag: tag}}}
	b.Shape, b.shown, b.ghost = w.add(it), b.Pos, false
	return b.Shape, nil
}

// Ghost returns a copy to try moves with: it meets what the body meets, but
// moving it changes nothing in the world.
func (b Body) Ghost() Body {
	b.ghost = true
	return b
}

func (b *Body) solid() solidBody {
	finite := func(x float64) float64 { return Vec{X: x}.sanitized().X } // NaN would differ from itself on every tick
	return solidBody{b.Size, b.Ignore,
		finite(b.FloorAngle), finite(b.Snap), finite(b.StepHeight), finite(b.LedgeNudge), finite(b.CornerNudge), finite(b.PushSpeed)}
}

func (s *solidBody) box() Rect { return (&Body{Size: s.size}).Box() }

// standIn is a body that moves as the item's own would.
func (it *item) standIn(feet Vec) Body {
	s := it.body
	return Body{Pos: feet, Size: s.size, Ignore: s.ignore, Shape: it.id, shown: feet,
		FloorAngle: s.floorAngle, Snap: s.snap, StepHeight: s.stepHeight, LedgeNudge: s.ledgeNudge, CornerNudge: s.cornerNudge, PushSpeed: s.pushSpeed}
}

// solidIn returns the body's own item, or nil if it has none in w.
func (b *Body) solidIn(w *World) *item {
	if b.Shape == 0 || w == nil {
		return nil
	}
	if it := w.find(b.Shape); it != nil && it.body != nil {
		return it
	}
	return nil
}

// catchUp takes the body to where platforms and other bodies have moved its
// shape, unless the game has put it somewhere else.
func (b *Body) catchUp(it *item) {
	if b.Pos == b.shown {
		b.Pos, b.shown, b.Stuck = it.at, it.at, b.Stuck || it.crushed
	}
}

// moveSolid is moveAndSlide for a body whose shape is it.
func (b *Body) moveSolid(p *probe, it *item, t float64) {
	w, from, jumped := p.world, b.shown, b.Pos != b.shown
	if b.solid() != *it.body {
		w.change(edit{kind: swapBody, item: it, body: new(b.solid())})
	}
	if jumped {
		w.setMotion(it, motion{at: b.Pos})
		from = b.Pos
	}

	// Those who stand on it are lifted out of its way, as far as they can be, and put back afterwards.
	var riders riders
	var lift float64
	if w.findRiders(it, &riders); riders.count > 0 {
		trial := b.Ghost()
		p.ignore.above, p.ignore.hasAbove = it.box().Min.Y+touchDistance, true
		trial.moveAndSlide(p, t)
		if p.ignore.hasAbove = false; trial.Pos.Y < it.at.Y {
			lift = it.at.Y - trial.Pos.Y + edgeClearance
			w.shiftAll(&riders, Vec{0, -lift})
		}
	}
	b.moveAndSlide(p, t)
	move := b.Pos.Sub(it.at)
	w.place(it, b.Pos)
	w.shiftAll(&riders, Vec{move.X, 0})
	w.shiftAll(&riders, Vec{0, lift + move.Y + touchDistance})

	if b.shown, it.crushed = b.Pos, b.Stuck; t > 0 {
		it.velocity = b.Pos.Sub(from).Scale(1 / t).sanitized()
	}
}

func (it *item) box() Rect { return it.shape.Box.Add(it.at) }

// place moves a body's shape within a tick.
func (w *World) place(it *item, feet Vec) {
	feet = feet.sanitized()
	it.at, it.moved = feet, it.moved.Add(feet.Sub(it.at)).sanitized()
	w.relocate(it)
}
