package level

import (
	"image"

	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/internal/maps/editor"
)

// blockSide is how many cells wide a block of an infinite map is. The chunks
// in a block make one grid: sweeps meet few grids, and a far-off chunk costs
// no memory for the way there.
const blockSide = 128

// sparsest is how many cells a block may span for each that its chunks hold.
const sparsest = 16

func size(area image.Rectangle) int { return area.Dx() * area.Dy() }

type block struct {
	area   image.Rectangle // in cells
	chunks []editor.Chunk
	cells  int // that its chunks hold
}

func areaOf(c editor.Chunk) image.Rectangle {
	return image.Rect(c.Col, c.Row, c.Col+c.Cols, c.Row+len(c.Cells)/c.Cols)
}

func blocks(chunks []editor.Chunk) (all []*block) {
	at := map[image.Point]*block{}
	for _, c := range chunks {
		if len(c.Cells) == 0 {
			continue
		}
		area := areaOf(c)
		corner := area.Min.Sub(area.Min.Mod(image.Rect(0, 0, blockSide, blockSide)))
		small := area.Dx() <= blockSide && area.Dy() <= blockSide
		b := at[corner]
		if b == nil || !small || size(b.area.Union(area)) > sparsest*(b.cells+size(area)) {
			b = &block{area: area}
			if all = append(all, b); small {
				at[corner] = b
			}
		}
		b.area, b.chunks, b.cells = b.area.Union(area), append(b.chunks, c), b.cells+size(area)
	}
	return all
}

// addCells adds a layer's cells as grids, given the shapes of each of its tiles.
func (b *builder) addCells(l *editor.Layer, palette [][]collide.Shape) error {
	if palette == nil {
		return nil
	}
	index := make([]uint16, len(palette)) // in the grid being made, which holds only the tiles that it uses
	for _, block := range blocks(l.Chunks) {
		area := block.area
		grid := collide.Grid{
			Origin: l.Origin.Add(collide.Vec{X: float64(float64(area.Min.X) * l.Cell.X), Y: float64(float64(area.Min.Y) * l.Cell.Y)}),
			Cell:   l.Cell, Cols: area.Dx(), Cells: make([]uint16, size(area)), Tiles: [][]collide.Shape{nil},
		}
		clear(index)
		for _, c := range block.chunks {
			for i, tile := range c.Cells {
				if palette[tile] == nil {
					continue
				}
				if index[tile] == 0 {
					index[tile], grid.Tiles = uint16(len(grid.Tiles)), append(grid.Tiles, palette[tile])
				}
				grid.Cells[(c.Row-area.Min.Y+i/c.Cols)*grid.Cols+c.Col-area.Min.X+i%c.Cols] = index[tile]
			}
		}
		if len(grid.Tiles) > 1 {
			if err := b.include(b.World.AddGrid(grid)); err != nil {
				return err
			}
		}
	}
	return nil
}
