// Package editor is a map from a level editor, reduced to what matters for
// collision. Its subpackages read each editor's files into it, and package
// level decides what is solid.
//
// Lengths are pixels and y points down. Readers have applied every offset, flip,
// rotation, scale and template, so nothing here needs a transform.
package editor

import (
	"fmt"
	"io"
	"io/fs"

	"github.com/coyote/coyote/collide"
)

// Limits that every reader keeps.
const (
	MaxBytes   = 64 << 20   // of one file
	MaxCells   = 32_000_000 // over all layers of a map, empty cells included
	MaxObjects = 200_000    // over all layers of a map
)

// Map is one level.
type Map struct {
	TileSize collide.Vec
	Bounds   collide.Rect // as the editor shows it; for an infinite map, its chunks
	Layers   []Layer      // in file order, depth first
	Warnings []string     // sentences on what the reader left out
}

// Label is what a designer wrote on something.
type Label struct {
	Name, Class string

	// Properties holds bool, float64, string, []any, map[string]any and nil values.
	Properties map[string]any
}

// Kind is what a layer holds.
type Kind uint8

// The kinds of layer.
const (
	Tiles Kind = iota
	IntGrid
	Objects
)

// Layer is a layer of cells or of objects, hidden or not.
type Layer struct {
	Label
	Groups   []Label // that it is in, outermost first
	Kind     Kind
	Parallax bool // it, or a group that it is in, scrolls at another speed

	Origin, Cell collide.Vec // the top-left corner of cell 0, 0, and a cell's size
	Chunks       []Chunk     // a finite layer has one
	Palette      []Tile      // what the cells hold; the first stands for empty

	Objects []Object
}

// Chunk is a block of cells.
type Chunk struct {
	Col, Row int // of its top-left cell; they may be negative
	Cols     int
	Cells    []uint16 // indexes into the layer's Palette, row by row
}

// Tile is one tile flipped one way, or one IntGrid value, whose name is its Class.
// It is measured from the top-left corner of its cell.
type Tile struct {
	Label
	Place    string       // for errors, such as `tiles.tsx: tile 12`
	Box      collide.Rect // what it collides as if it has no Outlines
	Outlines []Outline    // its own collision shapes
}

// Object is an object or an entity. A tile object has its tile's class and
// properties, under its own.
type Object struct {
	Label
	Place string       // for errors, such as `cave.tmx: layer "Walls": object 7`
	Box   collide.Rect // around it as it is drawn; Min == Max for a point

	// Outlines is what it collides as: nothing for a point or text, and for a
	// tile object the shapes of its tile, or else its box.
	Outlines   []Outline
	TileShapes bool // the Outlines are the shapes of its tile
}

// Outline is a polygon, which may be concave, or a line through its points.
type Outline struct {
	Label  // of a tile's shape
	Points []collide.Vec
	Open   bool
}

// BoxOutline is the outline of a rectangle.
func BoxOutline(r collide.Rect) Outline {
	return Outline{Points: []collide.Vec{r.Min, {X: r.Max.X, Y: r.Min.Y}, r.Max, {X: r.Min.X, Y: r.Max.Y}}}
}

// Around is the box around some points, of which there is at least one.
func Around(points ...collide.Vec) collide.Rect {
	r := collide.Rect{Min: points[0], Max: points[0]}
	for _, p := range points[1:] {
		r = r.Union(collide.Rect{Min: p, Max: p})
	}
	return r
}

// ReadFile reads a file of at most MaxBytes.
func ReadFile(fsys fs.FS, name string) ([]byte, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	// One byte past the limit is enough to know that the file is too large.
	data, err := io.ReadAll(io.LimitReader(file, MaxBytes+1))
	if err == nil {
		err = CheckSize(name, data)
	}
	return data, err
}

// CheckSize refuses more than MaxBytes.
func CheckSize(name string, data []byte) error {
	if len(data) > MaxBytes {
		return fmt.Errorf("%s: larger than %d MiB; split it into smaller levels", name, MaxBytes>>20)
	}
	return nil
}
