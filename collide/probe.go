package collide

// margin is how much wider than needed a probe looks, in px, so that the next
// few sweeps of the same move can use what it found.
const margin = 8

// A probe makes the sweeps of one move. In a World it searches the broad phase
// once for all of them, and it keeps its result in place: copying a Hit
// around costs about as much as finding it.
type probe struct {
	Hit // of the last sweep that met something

	other Space  // nil if the space is a bare World
	world *World // nil if the space is none, and embeds none

	area  Rect // near[:found] is all that reaches into here
	found int
	near  [24]*item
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
	var s sweep
	s.box, s.move = box, move
	path := s.path()
	for _, it := range p.candidates(path) {
		if it.reach.meets(path) {
			s.item(it, it.at, path)
		}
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

// candidates returns every item that reaches into r, and some that don't.
func (p *probe) candidates(r Rect) []*item {
	if len(p.world.items) <= fewItems {
		return p.world.items
	}
	return p.search(r)
}

func (p *probe) search(r Rect) []*item {
	if !p.area.holds(r) {
		p.area, p.found = r.grow(margin), 0
		for it := range p.world.near(p.area) {
			if p.found == len(p.near) {
				p.area = Rect{}
				return p.world.items
			}
			p.near[p.found] = it
			p.found++
		}
	}
	return p.near[:p.found]
}
