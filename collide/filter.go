package collide

// Filter names shapes to pass through as if they were not there: they neither
// stop, carry nor push. The zero value names none.
type Filter struct {
	Tags   Tag   // every shape with any of these bits
	IDs    [4]ID // these shapes or grids; for more, give them a tag
	OneWay bool  // every one-way shape

	self ID // a solid body's own shape

	// While a solid body tries its move, the bodies with their feet above this y are not in its way.
	above    float64
	hasAbove bool
}

// FilteredSpace is a [Space] that can leave shapes out, as [World] can.
// In any other, [Body.Ignore] has no effect.
type FilteredSpace interface {
	Space
	SweepIgnoring(box Rect, move Vec, ignore Filter) (hit Hit, ok bool)
}

// SweepIgnoring is [World.Sweep] without the shapes that a filter names.
func (w *World) SweepIgnoring(box Rect, move Vec, ignore Filter) (hit Hit, ok bool) {
	var p probe
	p.world, p.ignore, p.careful = w, ignore, ignore.any()
	ok = p.sweep(box, move)
	return p.Hit, ok
}

// Sweep finds what the body would meet on its way along move, and changes
// nothing. It passes through what the body ignores, and through its own shape.
func (b *Body) Sweep(space Space, move Vec) (hit Hit, ok bool) {
	var p probe
	p.open(space)
	p.filter(b)
	ok = p.sweep(b.Box(), move)
	return p.Hit, ok
}

func (f *Filter) any() bool {
	return f.Tags != 0 || f.IDs[0]|f.IDs[1]|f.IDs[2]|f.IDs[3]|f.self != 0 || f.OneWay
}

func (f *Filter) skipsItem(it *item) bool {
	return it.id == f.IDs[0] || it.id == f.IDs[1] || it.id == f.IDs[2] || it.id == f.IDs[3] ||
		it.body != nil && (it.id == f.self || f.hasAbove && it.at.Y <= f.above)
}

func (f *Filter) skipsShape(c *convex) bool { return c.Tag&f.Tags != 0 || f.OneWay && c.Kind == OneWay }
