package editor

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/coyote/coyote/collide"
)

const (
	// maxPoints bounds one outline. Checking it for crossings is quadratic.
	maxPoints = 1024

	// grain is the steps per px that points are rounded to. It takes out the
	// noise of a rotation, which differs between CPUs and would leave slivers.
	grain = 1024

	farthest = 1e7 // px; as far as a collide.World goes
)

// Pieces cuts an outline into shapes that a world takes: boxes, convex polygons
// and lines. One that is a single point has none.
func (o Outline) Pieces() ([]collide.Shape, error) {
	if len(o.Points) > maxPoints {
		return nil, fmt.Errorf("it has %d points; split it into parts of at most %d", len(o.Points), maxPoints)
	}
	points := make([]collide.Vec, len(o.Points))
	for i, p := range o.Points {
		if !(math.Abs(p.X) <= farthest && math.Abs(p.Y) <= farthest) {
			return nil, fmt.Errorf("it reaches %g, %g; keep it within ±%.0f px", p.X, p.Y, farthest)
		}
		points[i] = collide.Vec{X: math.Round(p.X*grain) / grain, Y: math.Round(p.Y*grain) / grain}
	}
	if points = slices.Compact(points); len(points) < 2 {
		return nil, nil
	}
	if o.Open {
		return lines(points), nil
	}
	if points[0] == points[len(points)-1] {
		points = points[:len(points)-1]
	}

	edges := make([]edge, len(points))
	for i, p := range points {
		edges[i] = edge{p, points[(i+1)%len(points)]}
	}
	for i, e := range edges {
		for j, f := range edges[:i] {
			if e.parts(f) && f.parts(e) {
				return nil, fmt.Errorf("the polygon crosses itself, between the edges from its points %d and %d; untangle it, or draw two", j+1, i+1)
			}
		}
	}
	if pieces := slabs(edges); len(pieces) > 0 {
		return pieces, nil
	}
	return lines(points), nil // it has no area, like a rectangle with no height
}

func lines(points []collide.Vec) (pieces []collide.Shape) {
	for i := 1; i < len(points); i++ {
		pieces = append(pieces, collide.Shape{Points: points[i-1 : i+1]})
	}
	return pieces
}

type edge struct{ from, to collide.Vec }

// parts reports whether the ends of f lie on either side of e's line.
func (e edge) parts(f edge) bool {
	along := e.to.Sub(e.from)
	side := func(p collide.Vec) float64 { return collide.Vec{X: -along.Y, Y: along.X}.Dot(p.Sub(e.from)) }
	return side(f.from)*side(f.to) < 0
}

// at is the point at x of an edge that runs to the right.
func (e edge) at(x float64) collide.Vec {
	if x == e.to.X {
		return e.to
	}
	return collide.Vec{X: x, Y: e.from.Y + (x-e.from.X)*(e.to.Y-e.from.Y)/(e.to.X-e.from.X)}
}

// slabs cuts a polygon with upright cuts only, so a cut never makes a floor that
// a one-way polygon should not have. Each piece lies between one edge above
// and one below, for as long as the same two face each other.
func slabs(edges []edge) []collide.Shape {
	var xs []float64
	for i, e := range edges {
		if xs = append(xs, e.from.X); e.from.X > e.to.X {
			edges[i] = edge{e.to, e.from}
		}
	}
	slices.Sort(xs)
	xs = slices.Compact(xs)

	type slab struct {
		top, bottom edge
		left, right float64
	}
	var all []slab
	type crossing struct {
		edge int
		y    float64
	}
	var across []crossing
	under := make([]int, len(edges)) // 1 + the index in all of the latest slab under each edge
	for i := 1; i < len(xs); i++ {
		left, right := xs[i-1], xs[i]
		// Edges that carry on keep their order, which leaves the sort little to do.
		across = slices.DeleteFunc(across, func(c crossing) bool { return edges[c.edge].to.X < right })
		for n, e := range edges {
			if e.from.X == left && e.to.X >= right {
				across = append(across, crossing{edge: n})
			}
		}
		for n, c := range across {
			across[n].y = edges[c.edge].at(float64((left + right) / 2)).Y
		}
		slices.SortStableFunc(across, func(a, b crossing) int { return cmp.Compare(a.y, b.y) })
		for pair := range slices.Chunk(across, 2) {
			top, bottom := pair[0].edge, edges[pair[1].edge]
			if n := under[top] - 1; n >= 0 && all[n].right == left && all[n].bottom == bottom {
				all[n].right = right
			} else {
				all = append(all, slab{edges[top], bottom, left, right})
				under[top] = len(all)
			}
		}
	}

	var pieces []collide.Shape
	for _, s := range all {
		a, b, c, d := s.top.at(s.left), s.top.at(s.right), s.bottom.at(s.right), s.bottom.at(s.left)
		switch {
		case d.Y-a.Y < 0.5/grain && c.Y-b.Y < 0.5/grain: // an edge that doubles back
		case a.Y == b.Y && c.Y == d.Y:
			pieces = append(pieces, collide.Shape{Box: collide.Rect{Min: a, Max: c}})
		default:
			pieces = append(pieces, collide.Shape{Points: []collide.Vec{a, b, c, d}})
		}
	}
	return pieces
}
