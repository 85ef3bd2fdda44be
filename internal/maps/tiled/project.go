package tiled

import (
	"encoding/json"
	"maps"
	"path"
	"strings"

	"github.com/coyote/coyote/internal/maps/editor"
)

// maxMembers bounds the defaults of one class, since each object of it gets a copy.
const maxMembers = 200

// readProject learns the classes of the nearest Tiled project. A map leaves out
// every property that is at its class's default.
func (r *reader) readProject() {
	name := editor.Nearest(r.fsys, r.name, func(file string) bool { return strings.EqualFold(path.Ext(file), ".tiled-project") })
	if name == "" {
		return
	}
	var project struct {
		PropertyTypes []struct {
			Name    string
			Members []jsonProperty
		}
	}
	data, err := editor.ReadFile(r.fsys, name)
	if err == nil {
		data, err = asUTF8(data)
	}
	if err == nil {
		err = json.Unmarshal(data, &project)
	}
	if err != nil {
		r.warn("The defaults of classes are left out: %s: %v; %s", name, err, resave)
		return
	}
	r.classes = map[string]map[string]any{}
	for _, class := range project.PropertyTypes {
		if len(class.Members) > maxMembers {
			r.warn("The defaults of class %.60q are left out: it has more than %d members.", class.Name, maxMembers)
		} else if class.Name != "" {
			r.classes[class.Name] = map[string]any{}
			for _, member := range class.Members {
				r.classes[class.Name][member.Name] = plain(member.Value)
			}
		}
	}
	// A member that is itself of a class has that class's defaults in turn.
	simple := maps.Clone(r.classes)
	for _, class := range project.PropertyTypes {
		for _, member := range class.Members {
			if own, ok := member.Value.(map[string]any); ok && r.classes[class.Name] != nil {
				r.classes[class.Name] = maps.Clone(r.classes[class.Name])
				r.classes[class.Name][member.Name] = editor.Label{Properties: own, Defaults: simple[member.PropertyType]}.AllProperties()
			}
		}
	}
}

// label fills in the project's defaults.
func (r *reader) label(name, class string, p properties) editor.Label {
	for property, class := range p.classes {
		if own, ok := p.values[property].(map[string]any); ok {
			p.values[property] = editor.Label{Properties: own, Defaults: r.classes[class]}.AllProperties()
		}
	}
	return editor.Label{Name: name, Class: class, Properties: p.values, Defaults: r.classes[class]}
}
