package level

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/coyote/coyote/internal/maps/editor"
	"github.com/coyote/coyote/internal/maps/ldtk"
	"github.com/coyote/coyote/internal/maps/tiled"
)

// Options says outright what is what in a Tiled or LDtk map. A name may be that
// of a layer, a group, a class, an object, a true property or an IntGrid value,
// in any letter case and punctuation. A field left empty follows the
// conventions in docs/levels.md, and a field that is set replaces them.
type Options struct {
	Solid, OneWay, Hazard []string

	Spawn string // the object or entity where the player starts
	Level string // which level of an LDtk project; the first if empty
}

func (o Options) names() [roles][]string {
	return [roles][]string{asSolid: o.Solid, asOneWay: o.OneWay, asHazard: o.Hazard}
}

// Load is the package's [Load] with these options.
func (o Options) Load(fsys fs.FS, name string) (*Level, error) {
	name = editor.Clean(name) // an fs.FS calls "./cave.tmx" an invalid argument
	data, err := editor.ReadFile(fsys, name)
	if err != nil {
		return nil, err
	}
	var m *editor.Map
	switch extension := strings.ToLower(path.Ext(name)); {
	case extension == ".ldtk" || extension == ".ldtkl" || extension == ".json" && ldtk.Wrote(data):
		m, err = ldtk.Read(fsys, name, data, o.Level)
	case o.Level != "":
		return nil, fmt.Errorf("%s: only an LDtk project has levels to choose from; leave out --level (Options.Level)", name)
	case slices.Contains([]string{".tmx", ".tmj", ".json", ".xml", ".tsx", ".tsj", ".tx", ".tj", ".world"}, extension):
		m, err = tiled.Read(fsys, name, data)
	case len(o.Solid)+len(o.OneWay)+len(o.Hazard)+len(o.Spawn) > 0:
		return nil, fmt.Errorf("%s: a text level has symbols, not names; leave out --solid, --one-way, --hazard and --spawn", name)
	default:
		return parseText(name, data)
	}
	if err != nil {
		return nil, err
	}
	return fromMap(name, m, o)
}

// check refuses a name that nothing in the map has: it is a slip of the pen.
func (o Options) check(m *editor.Map, all []thing) error {
	if len(o.Solid)+len(o.OneWay)+len(o.Hazard) == 0 {
		return nil
	}
	keys := map[string]bool{}
	note := func(marks []mark) {
		for _, m := range marks {
			keys[m.key] = m != ownShapes
		}
	}
	for i := range m.Layers {
		note(layerMarks(&m.Layers[i]))
	}
	for _, t := range all {
		note(t.marks)
		for _, outline := range t.outlines {
			note(appendMarks(nil, "shape", outline.Label))
		}
	}
	for r, names := range o.names() {
		for _, name := range names {
			if !keys[keyOf(name)] {
				return fmt.Errorf("--%s %q: no layer, class, object, true property or value has that name; %s",
					strings.ReplaceAll(role(r).String(), "_", "-"), name, choices(m, all))
			}
		}
	}
	return nil
}

// choices lists the names that the options could use.
func choices(m *editor.Map, all []thing) string {
	var layers, others []string
	for _, l := range m.Layers {
		layers = append(layers, l.Name)
	}
	for _, t := range all {
		for _, m := range t.marks {
			if !m.onLayer() && m != ownShapes {
				others = append(others, m.text)
			}
		}
	}
	if slices.Sort(others); len(others) == 0 {
		return "the layers are " + quoted(layers)
	}
	return "the layers are " + quoted(layers) + ", and the other names are " + quoted(slices.Compact(others))
}

func quoted(names []string) string {
	const most = 40
	var list []string
	for _, name := range names[:min(len(names), most)] {
		list = append(list, fmt.Sprintf("%.60q", name))
	}
	if len(names) > most {
		list = append(list, fmt.Sprintf("and %d more", len(names)-most))
	} else if len(names) == 0 {
		return "none"
	}
	return strings.Join(list, ", ")
}
