package ldtk

import (
	"fmt"
	"maps"
	"math"
	"strconv"

	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/internal/maps/editor"
)

type layerDef struct {
	UID                 int
	IntGridValues       list[valueDef]
	IntGridValuesGroups list[groupDef]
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

type tilesetDef struct {
	UID      int
	EnumTags list[enumTag]
}

type enumTag struct {
	EnumValueID string
	TileIDs     list[int]
}

type layerData struct {
	Identifier  string  `json:"__identifier"`
	Type        string  `json:"__type"`
	Cols        int     `json:"__cWid"`
	Rows        int     `json:"__cHei"`
	GridSize    float64 `json:"__gridSize"`
	OffsetX     float64 `json:"__pxTotalOffsetX"`
	OffsetY     float64 `json:"__pxTotalOffsetY"`
	TilesetUID  int     `json:"__tilesetDefUid"`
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

type tileData struct {
	Px *[2]float64
	T  int
}

func (r *reader) layer(data *layerData) error {
	if err := within("its grid size", 1, data.GridSize); err != nil {
		return err
	}
	if err := within("its offset", -maxPixels, data.OffsetX, data.OffsetY); err != nil {
		return err
	}
	l := editor.Layer{
		Label:  editor.Label{Name: data.Identifier},
		Origin: collide.Vec{X: data.OffsetX, Y: data.OffsetY}, Cell: collide.Vec{X: data.GridSize, Y: data.GridSize},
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
func (r *reader) addTile(l *editor.Layer, label editor.Label, what string, id int) (uint16, error) {
	if len(l.Palette) > math.MaxUint16 {
		return 0, fmt.Errorf("it has more than %d kinds of cell; spread them over several layers", math.MaxUint16)
	}
	l.Palette = append(l.Palette, editor.Tile{
		Label: label, Box: collide.Rect{Max: l.Cell}, Place: fmt.Sprintf("%s: layer %.60q: %s %d", r.place, l.Name, what, id),
	})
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
	index, filled := map[int]uint16{}, 0
	err = data.eachValue(func(cell, value int) (err error) {
		if index[value] == 0 {
			label := labels[value]
			if label.Class == "" {
				label.Name = strconv.Itoa(value) // so that an option can name it
			}
			index[value], err = r.addTile(l, label, "value", value)
		}
		cells[cell] = index[value]
		filled++
		return err
	})
	// The level is built on this grid, whatever the project's default is.
	if filled > r.fullest {
		r.fullest, r.TileSize = filled, l.Cell
	}
	return err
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
	for text := range d.IntGridCsv.texts() {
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

// tagsOf returns the enum tags of a tileset's tiles.
func (r *reader) tagsOf(tileset int) (map[int][]string, error) {
	if tags, ok := r.tileTags[tileset]; ok {
		return tags, nil
	}
	tags := map[int][]string{}
	r.tileTags[tileset] = tags
	return tags, r.tilesets[tileset].EnumTags.each("enum tags", maxDefinitions, func(tag *enumTag) error {
		return tag.TileIDs.each("tagged tiles", maxMarks, func(id *int) error {
			tags[*id] = append(tags[*id], tag.EnumValueID)
			return r.mark()
		})
	})
}

// tiles reads a tile or auto layer. A cell has the tags of every tile stacked in it.
func (r *reader) tiles(l *editor.Layer, data *layerData) error {
	tags, err := r.tagsOf(data.TilesetUID)
	if err != nil {
		return err
	}
	cells, err := r.grid(l, data)
	if err != nil {
		return err
	}
	type stack struct {
		under uint16
		tile  int
	}
	index, outside := map[stack]uint16{}, 0
	put := func(t *tileData) (err error) {
		if t.Px == nil {
			return fmt.Errorf("tile %d has no px; %s", t.T, saveAgain)
		}
		col, row := math.Floor(t.Px[0]/data.GridSize), math.Floor(t.Px[1]/data.GridSize)
		if col < 0 || row < 0 || col >= float64(data.Cols) || row >= float64(data.Rows) {
			outside++
			return nil
		}
		cell := &cells[int(row)*data.Cols+int(col)]
		if *cell != 0 && tags[t.T] == nil {
			return nil
		}
		s := stack{*cell, t.T}
		if index[s] == 0 {
			properties := map[string]any{}
			maps.Copy(properties, l.Palette[*cell].Properties)
			for _, tag := range tags[t.T] {
				properties[tag] = true
			}
			r.marks += len(properties) + len(tags[t.T])
			index[s], err = r.addTile(l, editor.Label{Properties: properties}, "tile", t.T)
		}
		*cell = index[s]
		return err
	}
	for _, tiles := range []list[tileData]{data.GridTiles, data.AutoLayerTiles} {
		if err := tiles.each("tiles", editor.MaxCells, put); err != nil {
			return err
		}
	}
	if outside > 0 {
		r.warn("layer %.60q: left out the tiles that start outside the level (%d)", l.Name, outside)
	}
	return nil
}
