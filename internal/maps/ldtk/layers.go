package ldtk

import (
	"fmt"
	"math"
	"strconv"

	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/internal/maps/editor"
)

type layerDef struct {
	UID                 int
	IntGridValues       list[valueDef]
	IntGridValuesGroups list[groupDef]

	TilePivotX, TilePivotY           float64 // where a tile of another size sits in its cell
	ParallaxFactorX, ParallaxFactorY float64
}

type valueDef struct {
	Value      int // zero before 0.8, when a value was its position
	Identifier string
	GroupUID   int
}

type groupDef struct {
	UID        int
	Identifier string
}

type layerData struct {
	Identifier  string   `json:"__identifier"`
	Type        string   `json:"__type"`
	Cols        int      `json:"__cWid"`
	Rows        int      `json:"__cHei"`
	GridSize    float64  `json:"__gridSize"`
	OffsetX     float64  `json:"__pxTotalOffsetX"`
	OffsetY     float64  `json:"__pxTotalOffsetY"`
	TilesetUID  int      `json:"__tilesetDefUid"`
	Opacity     *float64 `json:"__opacity"`
	Visible     *bool
	LayerDefUID int

	IntGridCsv                list[int]
	IntGrid                   list[sparseCell] // all there is before 0.8
	GridTiles, AutoLayerTiles list[tileData]
	EntityInstances           list[entityData]
}

type sparseCell struct {
	CoordID int
	V       int // the value less one
}

func (d *layerData) listNamed(key string) *[]byte {
	switch key {
	case "intGridCsv":
		return (*[]byte)(&d.IntGridCsv)
	case "gridTiles":
		return (*[]byte)(&d.GridTiles)
	case "autoLayerTiles":
		return (*[]byte)(&d.AutoLayerTiles)
	case "entityInstances":
		return (*[]byte)(&d.EntityInstances)
	}
	return nil
}

func (r *reader) layer(data *layerData) error {
	if err := within("its grid size", 1, data.GridSize); err != nil {
		return err
	}
	if err := within("its offset", -maxPixels, data.OffsetX, data.OffsetY); err != nil {
		return err
	}
	l := editor.Layer{
		Label: editor.Label{Name: data.Identifier}, Room: len(r.Rooms) - 1, Look: r.look(data),
		Origin: r.origin.Add(collide.Vec{X: data.OffsetX, Y: data.OffsetY}), Cell: collide.Vec{X: data.GridSize, Y: data.GridSize},
	}
	var read func(*editor.Layer, *layerData) error
	switch data.Type {
	case "IntGrid":
		l.Kind, read = editor.IntGrid, r.intGrid
	case "Tiles", "AutoLayer":
		l.Kind, read = editor.Tiles, r.tiles
	case "Entities":
		l.Kind, read = editor.Objects, r.entities
	default:
		r.warn("layer %.60q is left out: its type, %.40q, is not known", data.Identifier, data.Type)
		return nil
	}
	err := read(&l, data)
	r.Layers = append(r.Layers, l)
	return err
}

func (r *reader) look(data *layerData) editor.Look {
	look, def := editor.PlainLook, r.layerDefs[data.LayerDefUID]
	look.Scroll, look.ScrollFrom = collide.Vec{X: def.ParallaxFactorX, Y: def.ParallaxFactorY}, r.Rooms[len(r.Rooms)-1].Bounds.Center()
	if data.Visible != nil && !*data.Visible {
		look.Opacity = 0
	} else if data.Opacity != nil {
		look.Opacity = min(max(*data.Opacity, 0), 1)
	}
	return look
}

// noteFilled takes the tile size from the fullest IntGrid, or else the fullest
// layer of tiles: the level is built on that, whatever the project's default is.
func (r *reader) noteFilled(l *editor.Layer, cells int) {
	if cells > r.fullest[l.Kind] && (l.Kind == editor.IntGrid || r.fullest[editor.IntGrid] == 0) {
		r.fullest[l.Kind], r.TileSize = cells, l.Cell
	}
}

// grid gives a layer its cells, all empty.
func (r *reader) grid(l *editor.Layer, data *layerData) ([]uint16, error) {
	if data.Cols < 1 || data.Rows < 1 {
		return nil, fmt.Errorf("it is %d x %d cells; %s", data.Cols, data.Rows, saveAgain)
	}
	if data.Cols > (editor.MaxCells-r.cells)/data.Rows {
		return nil, fmt.Errorf("with its %d x %d, the level has more than %d million cells; split it into smaller levels",
			data.Cols, data.Rows, editor.MaxCells/1_000_000)
	}
	r.cells += data.Cols * data.Rows
	cells := make([]uint16, data.Cols*data.Rows)
	l.Chunks, l.Palette = []editor.Chunk{{Cols: data.Cols, Cells: cells}}, []editor.Tile{{}}
	return cells, nil
}

// addTile adds to a layer's palette, and returns the index.
func (r *reader) addTile(l *editor.Layer, tile editor.Tile, what string) (uint16, error) {
	if len(l.Palette) > math.MaxUint16 {
		return 0, fmt.Errorf("it has more than %d kinds of cell; spread them over several layers", math.MaxUint16)
	}
	tile.Place = fmt.Sprintf("%s: layer %.60q: %s %d", r.place, l.Name, what, tile.Number)
	l.Palette = append(l.Palette, tile)
	return uint16(len(l.Palette) - 1), r.mark()
}

// valueLabels names an IntGrid's values. A value's group is a true property.
func (r *reader) valueLabels(layerDef int) (map[int]editor.Label, error) {
	if labels, ok := r.values[layerDef]; ok {
		return labels, nil
	}
	def, labels, position := r.layerDefs[layerDef], map[int]editor.Label{}, 0
	groups, err := def.IntGridValuesGroups.index("groups of values", func(g *groupDef) int { return g.UID })
	if err != nil {
		return nil, err
	}
	r.values[layerDef] = labels
	return labels, def.IntGridValues.each("IntGrid values", maxDefinitions, func(v *valueDef) error {
		if position++; v.Value == 0 {
			v.Value = position
		}
		label := editor.Label{Class: v.Identifier}
		if group := groups[v.GroupUID].Identifier; group != "" {
			label.Properties = map[string]any{group: true}
		}
		labels[v.Value] = label
		return r.mark()
	})
}

func (r *reader) intGrid(l *editor.Layer, data *layerData) error {
	labels, err := r.valueLabels(data.LayerDefUID)
	if err != nil {
		return err
	}
	cells, err := r.grid(l, data)
	if err != nil {
		return err
	}
	index, filled, box := map[int]uint16{}, 0, collide.Rect{Max: l.Cell}
	err = data.eachValue(func(cell, value int) (err error) {
		if index[value] == 0 {
			label := labels[value]
			if label.Class == "" {
				label.Name = strconv.Itoa(value) // so that an option can name it
			}
			index[value], err = r.addTile(l, editor.Tile{Label: label, Number: value, Box: box, Image: editor.Image{Corners: editor.Corners(box)}}, "value")
		}
		cells[cell] = index[value]
		filled++
		return err
	})
	if err != nil {
		return err
	}
	r.noteFilled(l, filled)
	return r.paint(l, data, cells)
}

// eachValue calls set for each cell of an IntGrid that is not empty.
func (d *layerData) eachValue(set func(cell, value int) error) error {
	size := d.Cols * d.Rows
	if d.IntGridCsv == nil && d.IntGrid != nil {
		return d.IntGrid.each("cells", size, func(c *sparseCell) error {
			if c.CoordID < 0 || c.CoordID >= size || c.V < 0 {
				return fmt.Errorf("cell %d, of value %d, does not fit a grid of %d x %d; %s", c.CoordID, c.V, d.Cols, d.Rows, saveAgain)
			}
			return set(c.CoordID, c.V+1)
		})
	}
	n := 0
	for text := range parts(d.IntGridCsv) {
		if n < size && string(text) != "0" {
			value, err := strconv.Atoi(string(text))
			if err != nil || value < 1 {
				return fmt.Errorf("column %d, row %d holds %.20s, which is no IntGrid value; %s", n%d.Cols, n/d.Cols, text, saveAgain)
			}
			if err := set(n, value); err != nil {
				return err
			}
		}
		n++
	}
	if n != size {
		return fmt.Errorf("it has %d cells, and %d x %d needs %d; %s", n, d.Cols, d.Rows, size, saveAgain)
	}
	return nil
}
