// Package ldtk reads one level of an LDtk project, as saved by version 0.5 or later.
//
// Coordinates are the level's own, from 0, 0, wherever it lies in its world.
package ldtk

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/internal/maps/editor"
)

// Limits beyond those of package editor.
const (
	maxLevels      = 100_000 // of a project
	maxLayers      = 1000    // of a level
	maxDefinitions = 10_000  // of each kind
	maxMarks       = 1 << 20 // tags and fields, over a level
	maxFieldBytes  = 8 << 20 // of field values, over a level
	maxPixels      = 1e7     // any size or position
)

type project struct {
	DefaultGridSize float64
	Levels          list[levelData]
	Worlds          list[world]
	Defs            struct {
		Layers   list[layerDef]
		Tilesets list[tilesetDef]
		Entities list[entityDef]
	}

	LayerInstances list[layerData] // only a level's own file has these
}

type world struct {
	Identifier string
	Levels     list[levelData]
}

type levelData struct {
	Identifier      string
	PxWid, PxHei    float64
	ExternalRelPath string
	LayerInstances  list[layerData]

	world string
}

// Wrote reports whether JSON is LDtk's, even if it is cut short.
func Wrote(data []byte) bool {
	for _, key := range []string{`"__header__"`, `"jsonVersion"`, `"layerInstances"`} {
		// The colon tells a key from the name of a property in Tiled.
		if _, rest, ok := bytes.Cut(data, []byte(key)); ok && bytes.HasPrefix(bytes.TrimSpace(rest), []byte(":")) {
			return true
		}
	}
	return false
}

// Read returns a level of the project called name in fsys, whose content is data.
// The level is given as "Level" or "World/Level", in any case; empty means the first.
func Read(fsys fs.FS, name string, data []byte, level string) (*editor.Map, error) {
	if err := editor.CheckSize(name, data); err != nil {
		return nil, err
	}
	var p project
	if err := decodeFile(name, data, &p); err != nil {
		return nil, err
	}
	if p.LayerInstances != nil {
		return nil, fmt.Errorf("%s: this is one level's file, without the names of its values; "+
			"open the project, the .ldtk file beside its folder, and choose the level with --level", name)
	}
	r, err := newReader(&p)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	chosen, err := r.choose(&p, level)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if chosen.LayerInstances == nil && chosen.ExternalRelPath != "" {
		if name, err = chosen.readOwnFile(fsys, name); err != nil {
			return nil, err
		}
	}
	r.place = fmt.Sprintf("%s: level %.60q", name, chosen.Identifier)
	if err := r.level(chosen); err != nil {
		return nil, fmt.Errorf("%s: %w", r.place, err)
	}
	return r.Map, nil
}

// readOwnFile fills in a level that is saved apart from its project, and returns the file's name.
func (l *levelData) readOwnFile(fsys fs.FS, project string) (string, error) {
	name := editor.Locate(project, l.ExternalRelPath)
	data, err := editor.ReadFile(fsys, name)
	if _, ok := errors.AsType[*fs.PathError](err); ok {
		return "", fmt.Errorf("%s: level %.60q: %w; keep the folder of level files beside the project", project, l.Identifier, err)
	} else if err != nil {
		return "", err
	}
	return name, decodeFile(name, data, l)
}

func (p *project) levels() (all []levelData, err error) {
	add := func(w *world) error {
		return w.Levels.each("levels", maxLevels-len(all), func(l *levelData) error {
			l.world = w.Identifier
			all = append(all, *l)
			return nil
		})
	}
	if err = add(&world{Levels: p.Levels}); err == nil {
		err = p.Worlds.each("worlds", maxDefinitions, add)
	}
	return all, err
}

func (l *levelData) fullName() string { return path.Join(l.world, l.Identifier) }

func (r *reader) choose(p *project, name string) (*levelData, error) {
	all, err := p.levels()
	switch {
	case err != nil:
		return nil, err
	case len(all) == 0:
		return nil, errors.New("there are no levels in it; name an LDtk project that has one")
	case name == "":
		if len(all) > 1 {
			r.warn("took the first level, %.80q; --level chooses another: %s", all[0].fullName(), names(all[1:]))
		}
		return &all[0], nil
	}
	// The exact spelling comes first, since two names may differ only in case.
	for _, same := range []func(a, b string) bool{func(a, b string) bool { return a == b }, strings.EqualFold} {
		matches := slices.DeleteFunc(slices.Clone(all), func(l levelData) bool { return !same(name, l.Identifier) && !same(name, l.fullName()) })
		if len(matches) == 1 {
			return &matches[0], nil
		} else if len(matches) > 1 {
			return nil, fmt.Errorf("several levels are called %.80q; give --level one of %s", name, names(matches))
		}
	}
	return nil, fmt.Errorf("there is no level %.80q; give --level one of %s", name, names(all))
}

func names(levels []levelData) string {
	const most = 40
	var quoted []string
	for _, l := range levels[:min(len(levels), most)] {
		quoted = append(quoted, fmt.Sprintf("%.80q", l.fullName()))
	}
	if len(levels) > most {
		quoted = append(quoted, fmt.Sprintf("and %d more", len(levels)-most))
	}
	return strings.Join(quoted, ", ")
}

// A reader makes a Map of one level.
type reader struct {
	*editor.Map
	place string // of the level, for errors

	layerDefs  map[int]layerDef
	tilesets   map[int]tilesetDef
	entityDefs map[int]entityDef
	tileTags   map[int]map[int][]string     // by tileset and tile, for the tilesets met so far
	values     map[int]map[int]editor.Label // likewise, by layer definition and IntGrid value

	cells, objects, marks, fieldBytes int // so far, against the limits
	fullest                           int // the most cells filled in one IntGrid
}

func newReader(p *project) (*reader, error) {
	r := &reader{
		Map:      &editor.Map{TileSize: collide.Vec{X: p.DefaultGridSize, Y: p.DefaultGridSize}},
		tileTags: map[int]map[int][]string{}, values: map[int]map[int]editor.Label{},
	}
	var errs [3]error
	r.layerDefs, errs[0] = p.Defs.Layers.index("layer definitions", func(d *layerDef) int { return d.UID })
	r.tilesets, errs[1] = p.Defs.Tilesets.index("tilesets", func(d *tilesetDef) int { return d.UID })
	r.entityDefs, errs[2] = p.Defs.Entities.index("entity definitions", func(d *entityDef) int { return d.UID })
	return r, errors.Join(errs[:]...)
}

func (r *reader) warn(format string, args ...any) {
	r.Warnings = append(r.Warnings, fmt.Sprintf(format, args...))
}

func (r *reader) level(l *levelData) error {
	if l.LayerInstances == nil {
		return errors.New("it has no layerInstances; " + saveAgain)
	}
	if err := within("its size", 1, l.PxWid, l.PxHei); err != nil {
		return err
	}
	r.Bounds = collide.XYWH(0, 0, l.PxWid, l.PxHei)
	err := l.LayerInstances.each("layers", maxLayers, func(data *layerData) error {
		if err := r.layer(data); err != nil {
			return fmt.Errorf("layer %.60q: %w", data.Identifier, err)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return within("the project's defaultGridSize", 1, r.TileSize.X)
}

// within refuses lengths below least or above maxPixels.
func within(what string, least float64, lengths ...float64) error {
	for _, px := range lengths {
		if px < least || px > maxPixels {
			return fmt.Errorf("%s has %g px; use %.0f to %.0f", what, px, least, maxPixels)
		}
	}
	return nil
}

// mark counts a tag or a field.
func (r *reader) mark() error {
	if r.marks++; r.marks > maxMarks {
		return fmt.Errorf("the level has more than %d tags and fields; split it into smaller levels", maxMarks)
	}
	return nil
}
