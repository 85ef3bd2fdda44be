// Package tiled reads a map or a world saved by the Tiled editor, as XML or
// JSON, with its tilesets and templates. It never opens an image.
package tiled

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/internal/maps/editor"
)

// Read reads data, the contents of the map or world called name. It opens other
// files in fsys, by paths relative to name that may start with "..".
// Labels and outlines may be shared within the result, so do not change them.
func Read(fsys fs.FS, name string, data []byte, options editor.Options) (*editor.Map, error) {
	if err := editor.CheckSize(name, data); err != nil {
		return nil, err
	}
	r := reader{fsys: fsys, name: name, options: options, tilesetFiles: map[string]*tileset{}, templates: map[string]*template{}}
	defer r.inflater.close()
	r.readProject()
	var err error
	if strings.EqualFold(path.Ext(name), ".world") {
		err = r.readWorld(data)
	} else {
		err = r.readRoom(name, data, collide.Vec{})
	}
	if err != nil {
		return nil, err
	}
	return &r.result, nil
}

type reader struct {
	fsys    fs.FS
	options editor.Options
	result  editor.Map
	classes map[string]map[string]any // the defaults of each

	// Of the map that is being read.
	name     string
	idPrefix string
	infinite bool
	cell     collide.Vec
	tilesets tilesets
	tiles    map[gid]editor.Tile
	extent   []collide.Vec // corners of the chunks so far

	tilesetFiles map[string]*tileset
	templates    map[string]*template
	inflater     inflater

	census              census
	cells, copied, read int
}

// readRoom adds a map, with its top-left corner at a place.
func (r *reader) readRoom(name string, data []byte, at collide.Vec) error {
	var file mapFile
	if err := r.decode(name, data, "map", &file); err != nil {
		return err
	}
	r.name, r.tiles, r.extent = name, map[gid]editor.Tile{}, nil
	bounds, err := r.readMap(&file, at)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if len(r.result.Rooms) == 0 {
		r.result.TileSize, r.result.Bounds = r.cell, bounds
	}
	r.result.Bounds = r.result.Bounds.Union(bounds)
	r.result.Rooms = append(r.result.Rooms, editor.Room{Name: roomName(name), ID: path.Base(name), Bounds: bounds})
	if r.options.Art {
		r.result.Pictures = append(r.result.Pictures, editor.Backdrop(bounds, file.BackgroundColor))
	}
	return nil
}

func roomName(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

func (r *reader) readMap(file *mapFile, at collide.Vec) (bounds collide.Rect, err error) {
	if err := file.check(); err != nil {
		return bounds, err
	}
	r.infinite, r.cell = file.Infinite, collide.Vec{X: file.TileWidth, Y: file.TileHeight}
	if r.tilesets, err = r.loadTilesets(r.name, file.Tilesets); err != nil {
		return bounds, err
	}
	top := editor.Layer{Origin: at, Look: editor.PlainLook}
	top.ScrollFrom = at.Add(collide.Vec{X: file.ParallaxOriginX, Y: file.ParallaxOriginY})
	top.Leftward, top.Upward = strings.HasPrefix(file.RenderOrder, "left"), strings.HasSuffix(file.RenderOrder, "up")
	if err := r.readLayers(file.Layers, nil, top); err != nil {
		return bounds, err
	}
	bounds = collide.Rect{Max: times(r.cell, collide.Vec{X: float64(file.Width), Y: float64(file.Height)})}.Add(at)
	if r.infinite && len(r.extent) > 0 {
		bounds = editor.Around(r.extent...)
	}
	if err := checkReach(bounds.Max); err != nil {
		return bounds, fmt.Errorf("the map is %d x %d tiles: %w", file.Width, file.Height, err)
	}
	return bounds, nil
}

func (file *mapFile) check() error {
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
	return nil
}

func (r *reader) warn(format string, args ...any) {
	r.result.Warnings = append(r.result.Warnings, fmt.Sprintf(format, args...))
}
