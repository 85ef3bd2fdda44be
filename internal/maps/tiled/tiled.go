// Package tiled reads the collision of a map saved by the Tiled editor, as XML
// or JSON, with its tilesets and templates. It never opens an image.
package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/internal/maps/editor"
)

// Read reads data, the contents of the map called name. It opens tilesets and
// templates in fsys, by paths relative to name that may start with "..".
// Labels and outlines may be shared within the result, so do not change them.
func Read(fsys fs.FS, name string, data []byte) (*editor.Map, error) {
	if err := editor.CheckSize(name, data); err != nil {
		return nil, err
	}
	r := reader{
		fsys: fsys, name: name,
		tilesetFiles: map[string]*tileset{},
		templates:    map[string]*template{},
		tiles:        map[gid]editor.Tile{},
	}
	defer r.inflater.close()
	var file mapFile
	if err := r.decode(name, data, "map", &file); err != nil {
		return nil, err
	}
	if err := r.readMap(&file); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return &r.result, nil
}

type reader struct {
	fsys     fs.FS
	name     string
	infinite bool
	tilesets tilesets
	result   editor.Map
	extent   []collide.Vec // corners of the chunks so far

	tilesetFiles map[string]*tileset
	templates    map[string]*template
	tiles        map[gid]editor.Tile
	inflater     inflater

	census              census
	cells, copied, read int
}

func (r *reader) readMap(file *mapFile) (err error) {
	switch {
	case file.Orientation == "":
		return errors.New("no orientation, so this is not a Tiled map; name a map (.tmx or .tmj) saved by Tiled")
	case file.Orientation != "orthogonal":
		return fmt.Errorf("the map is %.40s, and only orthogonal maps can be read; change Orientation in Tiled's Map Properties", file.Orientation)
	case !(min(file.TileWidth, file.TileHeight) >= 1 && max(file.TileWidth, file.TileHeight) <= maxReach):
		return fmt.Errorf("tiles are %g x %g px; set a size from 1 to %d in Tiled's Map Properties", file.TileWidth, file.TileHeight, maxReach)
	case file.Width < 0 || file.Height < 0:
		return fmt.Errorf("the map is %d x %d tiles; resize it in Tiled", file.Width, file.Height)
	}
	r.infinite = file.Infinite
	r.result.TileSize = collide.Vec{X: file.TileWidth, Y: file.TileHeight}
	if r.tilesets, err = r.loadTilesets(r.name, file.Tilesets); err != nil {
		return err
	}
	if err := r.readLayers(file.Layers, nil, collide.Vec{}, false); err != nil {
		return err
	}
	r.result.Bounds.Max = times(r.result.TileSize, collide.Vec{X: float64(file.Width), Y: float64(file.Height)})
	if r.infinite && len(r.extent) > 0 {
		r.result.Bounds = editor.Around(r.extent...)
	}
	if err := checkReach(r.result.Bounds.Max); err != nil {
		return fmt.Errorf("the map is %d x %d tiles: %w", file.Width, file.Height, err)
	}
	return nil
}

// readLayers reads the layers of the map or of a group, whose offset is origin.
func (r *reader) readLayers(layers []*layer, groups []editor.Label, origin collide.Vec, parallax bool) error {
	for _, l := range layers {
		if l == nil {
			continue
		}
		place := fmt.Sprintf("layer %.60q", l.Name)
		out := editor.Layer{
			Label:  editor.Label{Name: l.Name, Class: l.Class, Properties: l.Properties},
			Groups: groups,
			Origin: origin.Add(collide.Vec{X: l.OffsetX, Y: l.OffsetY}),
			Cell:   r.result.TileSize,

			Parallax: parallax || scrolls(l.ParallaxX) || scrolls(l.ParallaxY),
		}
		if err := checkReach(out.Origin); err != nil {
			return fmt.Errorf("%s: offset: %w", place, err)
		}
		kind := cmp.Or(l.Type, l.XMLName.Local)
		var err error
		switch kind {
		case "group":
			if err := r.readLayers(l.Layers, slices.Concat(groups, []editor.Label{out.Label}), out.Origin, out.Parallax); err != nil {
				return err
			}
			continue
		case "imagelayer":
			r.warn("Image %s is left out: an image has no collision.", place)
			continue
		case "layer", "tilelayer":
			out.Kind = editor.Tiles
			err = r.readCells(l, &out)
		case "objectgroup":
			out.Kind = editor.Objects
			out.Objects, err = r.readObjects(l.Objects, r.name+": "+place, out.Origin)
		default:
			// In XML, a map's properties and settings lie among its layers.
			if l.XMLName.Local == "" {
				r.warn("The %s is left out: its type, %.40q, is unknown.", place, kind)
			}
			continue
		}
		if err != nil {
			return fmt.Errorf("%s: %w", place, err)
		}
		r.result.Layers = append(r.result.Layers, out)
	}
	return nil
}

func scrolls(parallax *float64) bool { return parallax != nil && *parallax != 1 }

func (r *reader) warn(format string, args ...any) {
	r.result.Warnings = append(r.result.Warnings, fmt.Sprintf(format, args...))
}
