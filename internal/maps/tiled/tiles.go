package tiled

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"sort"

	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/internal/maps/editor"
)

// gid is a tile's number across all the tilesets of a file, with its flips.
type gid uint32

const (
	flipX gid = 1 << (31 - iota)
	flipY
	flipDiagonal
	flipHex // means nothing on an orthogonal map
)

func (g gid) number() gid { return g & (flipHex - 1) }

// tilesets is the tilesets of a map or a template, in order of first gid.
type tilesets []numbered

type numbered struct {
	first gid
	*tileset
}

// loadTilesets reads the tilesets that the file named holder embeds or refers to.
func (r *reader) loadTilesets(holder string, list []*tileset) (sets tilesets, err error) {
	for _, entry := range list {
		if entry == nil {
			continue
		}
		set := entry
		if entry.Source == "" {
			set.index(holder, fmt.Sprintf("%s: tileset %.60q", holder, set.Name))
		} else if set, err = r.tilesetFile(editor.Locate(holder, entry.Source)); err != nil {
			return nil, err
		}
		sets = append(sets, numbered{entry.FirstGID, set})
	}
	slices.SortStableFunc(sets, func(a, b numbered) int { return cmp.Compare(a.first, b.first) })
	return sets, nil
}

func (r *reader) tilesetFile(name string) (*tileset, error) {
	if set, ok := r.tilesetFiles[name]; ok {
		return set, nil
	}
	set := new(tileset)
	if err := r.open(name, "tileset", set); err != nil {
		return nil, err
	}
	set.index(name, name)
	r.tilesetFiles[name] = set
	return set, nil
}

func (s *tileset) index(file, place string) {
	s.file, s.place, s.byID = file, place, map[gid]*tile{}
	for _, t := range s.Tiles {
		if t != nil {
			s.byID[t.ID] = t
		}
	}
	for id, properties := range s.TileProperties {
		s.byID[id] = cmp.Or(s.byID[id], new(tile))
		s.byID[id].Properties = properties
	}
}

// sprite is a tile as its tileset describes it, before any flip.
type sprite struct {
	editor.Label
	set    *tileset
	place  string
	size   collide.Vec
	shapes []*object
	number int
	image  editor.Image // without its corners
}

func (r *reader) find(sets tilesets, id gid) (sprite, error) {
	after := sort.Search(len(sets), func(i int) bool { return sets[i].first > id.number() })
	if after == 0 {
		return sprite{}, fmt.Errorf("gid %d belongs to no tileset; add its tileset to the map, or erase the tile", id.number())
	}
	set := sets[after-1]
	local := id.number() - set.first
	t := cmp.Or(set.byID[local], new(tile))
	s := sprite{
		Label: r.label("", cmp.Or(t.Class, t.Type), t.Properties),
		set:   set.tileset,
		place: fmt.Sprintf("%s: tile %d", set.place, local),
		size: collide.Vec{
			X: cmp.Or(t.Width, t.width(), set.TileWidth),
			Y: cmp.Or(t.Height, t.height(), set.TileHeight),
		},
		shapes: t.ObjectGroup.Objects,
		number: int(local),
	}
	if !(s.size.X > 0 && s.size.Y > 0) {
		return s, fmt.Errorf("%s is %g x %g px; set the tileset's tile size in Tiled", s.place, s.size.X, s.size.Y)
	}
	s.image = set.imageOf(t, s.number, s.size)
	return s, nil
}

// imageOf finds a tile in its own image, or else in that of the tileset.
func (s *tileset) imageOf(t *tile, number int, size collide.Vec) editor.Image {
	file, at := t.locate(s.file), collide.Vec{X: t.X, Y: t.Y}
	if file == "" {
		step := size.Add(collide.Vec{X: s.Spacing, Y: s.Spacing})
		columns := cmp.Or(s.Columns, int((s.width()-s.Margin+s.Spacing)/step.X))
		if columns < 1 {
			return editor.Image{}
		}
		file = s.locate(s.file)
		at = times(step, collide.Vec{X: float64(number % columns), Y: float64(number / columns)}).Add(collide.Vec{X: s.Margin, Y: s.Margin})
	}
	return editor.Image{File: file, Source: image.Rect(int(at.X), int(at.Y), int(at.X+size.X), int(at.Y+size.Y))}
}

// drawnIn returns the sprite's image within the frame that [reader.draw] gave.
func (s sprite) drawnIn(frame editor.Outline) editor.Image {
	s.image.Corners = [4]collide.Vec(frame.Points)
	return s.image
}

// stretch gives the transform that draws the sprite at a size and flips it. Its
// results are measured from the bottom-left corner, which a flip leaves in place.
func (s sprite) stretch(size collide.Vec, flips gid) mapping {
	scale := collide.Vec{X: size.X / s.size.X, Y: size.Y / s.size.Y}
	var margin collide.Vec
	if s.set.FillMode == "preserve-aspect-fit" {
		scale.X = min(scale.X, scale.Y)
		scale.Y = scale.X
		margin = size.Sub(times(s.size, scale)).Scale(0.5)
	}
	offset := times(collide.Vec(s.set.TileOffset), scale)
	if flips&flipDiagonal != 0 {
		size.X, size.Y = size.Y, size.X
	}
	return func(p collide.Vec) collide.Vec {
		p = times(p, scale).Add(margin)
		if flips&flipDiagonal != 0 {
			p.X, p.Y = p.Y, p.X
		}
		if flips&flipX != 0 {
			p.X = size.X - p.X
		}
		if flips&flipY != 0 {
			p.Y = size.Y - p.Y
		}
		p.Y -= size.Y
		return p.Add(offset)
	}
}

// draw gives the corners and the collision shapes of a sprite under a transform.
func (r *reader) draw(s sprite, to mapping) (frame editor.Outline, shapes []editor.Outline, err error) {
	if frame, err = r.mapped(editor.BoxOutline(collide.Rect{Max: s.size}), to); err != nil {
		return frame, nil, fmt.Errorf("%s: %w", s.place, err)
	}
	for i, shape := range s.shapes {
		if shape == nil {
			continue
		}
		outline, err := r.tileShape(shape, s.set.file, to)
		if err != nil {
			return frame, nil, fmt.Errorf("%s: %s: %w", s.place, shape.place(i), err)
		}
		if len(outline.Points) > 1 {
			shapes = append(shapes, outline)
		}
	}
	return frame, shapes, nil
}

// tileShape is one collision shape of a tile. It has one point if nothing can hit it.
func (r *reader) tileShape(shape *object, file string, to mapping) (editor.Outline, error) {
	o, err := r.instantiate(shape, file)
	if err != nil {
		return editor.Outline{}, err
	}
	outline := o.outline()
	outline.Label = o.label
	if o.Text != nil {
		outline.Points = outline.Points[:1]
	}
	return r.mapped(outline, o.placement().then(to))
}

// cellTile is a tile as it lies in a cell of the map.
func (r *reader) cellTile(id gid) (editor.Tile, error) {
	if err := r.spend(tileBytes); err != nil {
		return editor.Tile{}, err
	}
	if t, ok := r.tiles[id]; ok {
		return t, nil
	}
	s, err := r.find(r.tilesets, id)
	if err != nil {
		return editor.Tile{}, err
	}
	size := s.size
	if s.set.TileRenderSize == "grid" {
		size = r.cell
	}
	frame, shapes, err := r.draw(s, s.stretch(size, id).then(shift(collide.Vec{Y: r.cell.Y})))
	if err != nil {
		return editor.Tile{}, err
	}
	r.tiles[id] = editor.Tile{
		Label: s.Label, Place: s.place, Box: editor.Around(frame.Points...), Outlines: shapes,
		Image: s.drawnIn(frame), Set: s.set.Name, Number: s.number,
	}
	return r.tiles[id], nil
}
