package collide

import "iter"

// margin is how much wider than needed a probe looks, in px, so that the next
// few sweeps of the same move can use what it found.
const margin = 8

// A probe makes the sweeps of one move. In a World it searches the broad phase
// once for all of them, and it keeps its result in place: copying a Hit
// around costs about as much as finding it.
type probe struct {
	Hit // of the last sweep that met something

	box, path Rect // of the sweep being made
	move      Vec

	other Space  // nil if the space is a bare World
	world *World // nil if the space is none, and embeds none

	area  Rect // items[:found] is all that reaches into here
	found int
	items [12]*item
}

// self lets a probe find the World in a Space that embeds one.
func (w *World) self() *World { return w }

func (p *probe) open(space Space) {
	switch s := space.(type) {
	case *World:
		p.world = s
	case interface{ self() *World }:
		p.world, p.other = s.self(), space
	default:
		p.other = space
	}
}

// sweep is [Space.Sweep], with the result left in p.Hit.
func (p *probe) sweep(box Rect, move Vec) (ok bool) {
	if p.other != nil {
		p.Hit, ok = p.other.Sweep(box, move)
		return ok
	}
	p.box, p.move, p.path = box, move, box.swept(move).grow(trim)
	items, listed := p.world.items, true
	if len(items) > fewItems {
		items, listed = p.list(p.path)
	}
	// Most sweeps meet nothing, and end in this loop.
	for _, it := range items {
		if !it.clear(&p.path) {
			return p.sweepWorld()
		}
	}
	return !listed && p.sweepWorld()
}

func (p *probe) sweepWorld() bool {
	var s sweep
	s.box, s.move = p.box, p.move
	for it := range p.near(p.path) {
		s.item(it, it.at, p.path)
	}
	if s.shape == nil {
		return false
	}
	p.At, p.Inside = s.at, s.touched == 0
	p.Normal, p.Velocity, p.Belt = s.normal, s.owner.velocity, s.shape.Belt
	p.Col, p.Row, p.ID, p.Tag, p.Kind = s.col, s.row, s.owner.id, s.shape.Tag, s.shape.Kind
	return true
}

func (p *probe) fits(box Rect) bool { return !p.sweep(box, Vec{}) || !p.Inside }

// near is World.near, from the list where there is one.
func (p *probe) near(r Rect) iter.Seq[*item] {
	return func(yield func(*item) bool) {
		if items, listed := p.list(r); listed {
			scan(items, r, yield)
		} else {
			p.world.near(r)(yield)
		}
	}
}

// list returns every item that reaches into r, and some that don't.
// It reports false if there are too many to keep.
func (p *probe) list(r Rect) ([]*item, bool) {
	if len(p.world.items) <= fewItems {
		return p.world.items, true
	}
	if !p.area.holds(r) {
		p.area, p.found = r.grow(margin), 0
		for it := range p.world.near(p.area) {
			if p.found == len(p.items) {
				p.area = Rect{}
				return nil, false
			}
			p.items[p.found] = it
			p.found++
		}
	}
	return p.items[:p.found], true
}
