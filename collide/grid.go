package collide

import (
	"fmt"
	"math"
	"slices"
)

const (
	// maxCells bounds one grid, at two bytes a cell.
	maxCells = 1 << 26

	// wideSweep is how many columns a sweep may span before it pays to work
	// out which of them it crosses on each row.
	wideSweep = 8
)

// Grid is a layer of tiles. It costs two bytes a cell, and a sweep looks only
// at the cells that it crosses.
type Grid struct {
	Origin Vec // the top-left corner of the first cell
	Cell   Vec // the width and height of a cell
	Cols   int

	// Tiles lists each kind of tile as its shapes, measured from the top-left
	// corner of its cell. They may stick out of it. Tiles[0] is usually empty.
	Tiles [][]Shape

	// Cells holds an index into Tiles for each cell, row by row.
	Cells []uint16
}

// A grid is a checked Grid.
type grid struct {
	origin, cell Vec
	perPixel     Vec // cells per px
	cols, rows   int
	tiles        [][]convex
	cells        []uint16
	spill        Rect // how far any tile sticks out of its cell: Min up and left, Max down and right
}

func newGrid(in Grid) (*grid, error) {
	switch {
	case !(in.Cell.X >= minSize && in.Cell.Y >= minSize):
		return nil, fmt.Errorf("cell size is %v; use at least %v px each way", in.Cell, minSize)
	case len(in.Cells) > maxCells:
		return nil, fmt.Errorf("it has %d cells; use at most %d in one grid", len(in.Cells), maxCells)
	case in.Cols <= 0 || len(in.Cells) == 0 || len(in.Cells)%in.Cols != 0:
		return nil, fmt.Errorf("%d cells do not make rows of %d; give Cols cells for each row", len(in.Cells), in.Cols)
	}
	g := &grid{
		origin: in.Origin, cell: in.Cell, perPixel: Vec{1 / in.Cell.X, 1 / in.Cell.Y},
		cols: in.Cols, rows: len(in.Cells) / in.Cols,
		tiles: make([][]convex, len(in.Tiles)), cells: slices.Clone(in.Cells),
	}
	for i, tile := range g.cells {
		if int(tile) >= len(in.Tiles) {
			return nil, fmt.Errorf("column %d, row %d holds tile %d; use one of the %d in Tiles", i%g.cols, i/g.cols, tile, len(in.Tiles))
		}
	}
	for n, shapes := range in.Tiles {
		for _, s := range shapes {
			c, err := newConvex(s)
			if err != nil {
				return nil, fmt.Errorf("tile %d: %w", n, err)
			}
			g.tiles[n] = append(g.tiles[n], c)
			// A line along the cell's edge has no depth to be found by, so it spills a little.
			box := c.Box
			if box.Min.X == box.Max.X || box.Min.Y == box.Max.Y {
				box = box.grow(skin)
			}
			g.spill = g.spill.union(Rect{box.Min, box.Max.Sub(g.cell)})
		}
	}
	if b := g.bounds(); !b.Min.inRange() || !b.Max.inRange() {
		return nil, fmt.Errorf("it covers %v; keep coordinates within ±%.0f px", b, limit)
	}
	return g, nil
}

func (g *grid) bounds() Rect {
	return Rect{g.origin.Add(g.spill.Min), g.corner(g.cols, g.rows).Add(g.spill.Max)}
}

// corner is the top-left corner of a cell.
func (g *grid) corner(col, row int) Vec {
	return g.origin.Add(Vec{float64(float64(col) * g.cell.X), float64(float64(row) * g.cell.Y)})
}

// A span is a block of cells, inclusive.
type span struct{ left, top, right, bottom int }

// span returns the cells whose tiles could reach into r, or the nearest ones.
func (g *grid) span(r Rect) span {
	from, to := r.Min.Sub(g.origin).Sub(g.spill.Max), r.Max.Sub(g.origin).Sub(g.spill.Min)
	return span{
		index(from.X*g.perPixel.X, g.cols), index(from.Y*g.perPixel.Y, g.rows),
		index(to.X*g.perPixel.X, g.cols), index(to.Y*g.perPixel.Y, g.rows),
	}
}

// plainlyEmpty reports whether a span of up to two by three cells holds nothing.
// Most sweeps are that small and that lucky, and loops of one to three turns
// cost more in wrongly guessed branches than reading some cells twice.
func (g *grid) plainlyEmpty(s span) bool {
	top, middle, bottom := s.top*g.cols, (s.top+s.bottom)>>1*g.cols, s.bottom*g.cols
	c := g.cells
	return c[top+s.left]|c[top+s.right]|c[middle+s.left]|c[middle+s.right]|c[bottom+s.left]|c[bottom+s.right] == 0 &&
		s.right-s.left < 2 && s.bottom-s.top < 3 && len(g.tiles[0]) == 0
}

// index rounds x down and into [0, n). It compares first because CPUs
// disagree on what NaN or a huge number is as an integer.
func index(x float64, n int) int {
	switch {
	case x >= float64(n):
		return n - 1
	case x > 0:
		return int(x)
	default:
		return 0
	}
}

// crossed returns the columns that box passes through on one row,
// so that a long diagonal costs its length and not its area.
func (g *grid) crossed(row int, box Rect, move Vec) (first, last int) {
	from, until := 0.0, 1.0
	if math.Abs(move.Y) > skin {
		a := (g.corner(0, row).Y + g.spill.Min.Y - box.Max.Y) / move.Y
		b := (g.corner(0, row+1).Y + g.spill.Max.Y - box.Min.Y) / move.Y
		from, until = max(min(a, b), 0), min(max(a, b), 1)
	}
	s := g.span(box.Add(move.Scale(from)).swept(move.Scale(until - from)).grow(skin))
	return s.left, s.right
}
