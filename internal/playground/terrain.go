package playground

import (
	"math"

	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/level"
)

// terrain dresses the collision shapes in view. It knows nothing of tiles, so
// any level gets the same look.
type terrain struct {
	*canvas
	world *collide.World
	seen  rect
	tile  float64 // sets the size of details
}

func drawLevel(c *canvas, v view, s *scene) {
	lvl := s.stage.Level
	t := terrain{c, lvl.World, grow(v.seen, 2*lvl.TileSize), lvl.TileSize}
	var solids []collide.Shape
	for _, p := range lvl.Platforms {
		t.track(p)
	}
	for id, shape := range t.world.Query(t.seen) {
		switch {
		case t.world.Velocity(id) != vec{}:
			t.platform(shape, s.props.lag(id, s.blend))
		case shape.Tag&level.Crumbling != 0:
			t.block(shape.Box, shake(s.stage.Broken, id))
		case shape.Tag&level.Spring != 0:
			t.spring(shape.Box, s.props.bounce(shape.Box))
		case shape.Tag&level.Ice != 0:
			t.ice(shape.Box)
		case shape.Belt != 0:
			t.belt(shape, s.shown().Seconds())
		case shape.Kind == collide.Solid:
			solids = append(solids, shape)
			t.rock(shape)
		case shape.Kind == collide.OneWay:
			t.plank(shape)
		case shape.Tag&level.Hazard != 0:
			t.spikes(shape)
		case shape.Tag&level.Goal != 0:
			t.goal(shape.Box, s.now.Seconds())
		case shape.Tag&level.Checkpoint != 0:
			t.checkpoint(shape.Box, s.stage.Checkpoint, s.now.Seconds())
		}
	}
	// Edges go on last, since a slope's crust reaches into the rock below it.
	for _, shape := range solids {
		t.edges(shape)
	}
	for _, b := range s.stage.Broken {
		if b.Gone() && overlap(b.Box, t.seen) {
			t.rubble(b)
		}
	}
}

func (t terrain) rock(s collide.Shape) {
	if s.Points != nil {
		t.polygon(rock, s.Points...)
		return
	}
	box := intersect(s.Box, t.seen)
	t.rect(box, rock)
	for row := math.Floor(box.Min.Y / t.tile); row*t.tile < box.Max.Y; row++ {
		for col := math.Floor(box.Min.X / t.tile); col*t.tile < box.Max.X; col++ {
			n := int(col)*31 + int(row)*977
			fleck := area((col+0.4*noise(n))*t.tile, (row+0.4+0.4*noise(n+1))*t.tile, (0.25+0.35*noise(n+2))*t.tile, 0.12*t.tile)
			if noise(n+3) < 0.6 && intersect(fleck, box) == fleck {
				t.rect(fleck, stratum)
			}
		}
	}
}

// edges lights the sides of a solid that are open to the air: a crust of sand
// on floors, and a thin rim elsewhere.
func (t terrain) edges(s collide.Shape) {
	const maxPieces = 256
	points := s.Points
	if points == nil {
		b := intersect(s.Box, t.seen)
		points = []vec{pt(b.Max.X, b.Min.Y), b.Max, pt(b.Min.X, b.Max.Y), b.Min}
	}
	for i, from := range points {
		to := points[(i+1)%len(points)]
		out := normal(from, to).Scale(winding(points))
		// A long edge may be partly buried, so it is judged a tile at a time.
		pieces := clamp(math.Round(length(to.Sub(from))/t.tile), 1, maxPieces)
		for n := range int(pieces) {
			a, b := mix(from, to, float64(n)/pieces), mix(from, to, float64(n+1)/pieces)
			switch {
			case t.solidAt(mix(a, b, 0.5).Add(out.Scale(t.tile / 32))):
			case out.Y < -0.7:
				depth := min(0.3*t.tile, s.Box.Max.Y-s.Box.Min.Y)
				t.polygon(clay, a, b, b.Add(pt(0, depth)), a.Add(pt(0, depth)))
				t.polygon(sand, a, b, b.Add(pt(0, 0.45*depth)), a.Add(pt(0, 0.45*depth)))
			default:
				in := out.Scale(-t.tile / 20)
				t.polygon(wood, a, b, b.Add(in), a.Add(in))
			}
		}
	}
}

// solidAt reports whether p is in a solid that is there to stay.
func (t terrain) solidAt(p vec) bool {
	for id, s := range t.world.Query(grow(rect{Min: p, Max: p}, t.tile/256)) {
		fixed := s.Tag&level.Crumbling == 0 && t.world.Velocity(id) == vec{}
		if s.Kind == collide.Solid && fixed && inside(p, s.Points) {
			return true
		}
	}
	return false
}

// inside reports whether p is behind every edge of a convex polygon.
func inside(p vec, points []vec) bool {
	turn := winding(points)
	for i, a := range points {
		if turn*normal(a, points[(i+1)%len(points)]).Dot(p.Sub(a)) > 0 {
			return false
		}
	}
	return true
}

func (t terrain) plank(s collide.Shape) {
	if s.Points != nil {
		t.polygon(clay, s.Points...)
		return
	}
	box := intersect(s.Box, t.seen)
	for x := box.Min.X; x < box.Max.X; x += t.tile / 2 {
		t.rect(area(x+t.tile/32, box.Min.Y, min(t.tile*7/16, box.Max.X-x), 0.28*t.tile), clay)
	}
	t.rect(area(box.Min.X, box.Min.Y, box.Max.X-box.Min.X, 0.12*t.tile), sand)
}

func (t terrain) spikes(s collide.Shape) {
	if s.Points != nil {
		t.polygon(coral, s.Points...)
		return
	}
	box := intersect(s.Box, t.seen)
	base, tip, middle := s.Box.Max.Y, s.Box.Min.Y, mix(box.Min, box.Max, 0.5).X
	if t.solidAt(pt(middle, tip-t.tile/32)) && !t.solidAt(pt(middle, base+t.tile/32)) {
		base, tip = tip, base
	}
	width := s.Box.Max.X - s.Box.Min.X
	width /= max(1, math.Round(3*width/t.tile))
	if width <= 0 {
		return
	}
	first := s.Box.Min.X + width*math.Floor((box.Min.X-s.Box.Min.X)/width)
	for x := first; x+width/2 < box.Max.X; x += width {
		t.polygon(coral, pt(x, base), pt(x+width/2, tip), pt(x+width, base))
		t.polygon(cream, pt(x+width, base), pt(x+width/2, tip), pt(x+width/2, base))
	}
}

func (t terrain) checkpoint(box rect, current vec, seconds float64) {
	foot := pt(mix(box.Min, box.Max, 0.5).X, box.Max.Y)
	top := foot.Sub(pt(0, 1.25*t.tile))
	cloth, tip := muted, pt(0.3, 0.5)
	if foot == current {
		cloth, tip = mint, pt(0.65, 0.22+0.05*math.Sin(6*seconds))
	}
	t.polygon(cloth, top, top.Add(tip.Scale(t.tile)), top.Add(pt(0, 0.42*t.tile)))
	t.line(foot, top, t.tile/16, cream)
}

func (t terrain) goal(box rect, seconds float64) {
	foot := pt(mix(box.Min, box.Max, 0.5).X, box.Max.Y)
	top, square := foot.Sub(pt(0, 2.4*t.tile)), t.tile/4
	for col := range 5 {
		wave := 0.25 * square * math.Sin(5*seconds-float64(col))
		for row := range 3 {
			cloth := cream
			if (col+row)%2 == 1 {
				cloth = ink
			}
			t.rect(area(top.X+float64(col)*square, top.Y+(float64(row)+0.5)*square+wave, square, square), cloth)
		}
	}
	t.line(foot, top, t.tile/12, cream)
	t.disc(top, t.tile/9, gold)
}
