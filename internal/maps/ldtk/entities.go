package ldtk

import (
	"cmp"
	"encoding/json"
	"fmt"

	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/internal/maps/editor"
)

type entityDef struct {
	UID                           int
	Width, Height, PivotX, PivotY float64
}

type entityData struct {
	Identifier     string       `json:"__identifier"`
	Pivot          *[2]float64  `json:"__pivot"`
	Tags           list[string] `json:"__tags"`
	DefUID         int
	Px             *[2]float64 // where the pivot is
	Width, Height  float64
	FieldInstances list[fieldData]
}

type fieldData struct {
	Identifier string          `json:"__identifier"`
	Value      json.RawMessage `json:"__value"`
}

func (r *reader) entities(l *editor.Layer, data *layerData) error {
	return data.EntityInstances.each("entities", editor.MaxObjects-r.objects, func(e *entityData) error {
		r.objects++
		place := fmt.Sprintf("entity %d (%.60s)", len(l.Objects)+1, e.Identifier)
		box, err := e.box(r.entityDefs[e.DefUID], l.Origin)
		if err != nil {
			return fmt.Errorf("%s: %w", place, err)
		}
		properties, err := r.properties(e)
		if err != nil {
			return fmt.Errorf("%s: %w", place, err)
		}
		l.Objects = append(l.Objects, editor.Object{
			Label: editor.Label{Class: e.Identifier, Properties: properties},
			Place: fmt.Sprintf("%s: layer %.60q: %s", r.place, l.Name, place),
			Box:   box, Outlines: []editor.Outline{editor.BoxOutline(box)},
		})
		return nil
	})
}

// box takes from the definition what old files leave out of the instance.
func (e *entityData) box(def entityDef, offset collide.Vec) (collide.Rect, error) {
	if e.Px == nil {
		return collide.Rect{}, fmt.Errorf("it has no px; %s", saveAgain)
	}
	w, h := cmp.Or(e.Width, def.Width), cmp.Or(e.Height, def.Height)
	pivot := cmp.Or(e.Pivot, &[2]float64{def.PivotX, def.PivotY})
	x, y := e.Px[0]-float64(pivot[0]*w)+offset.X, e.Px[1]-float64(pivot[1]*h)+offset.Y
	return collide.XYWH(x, y, w, h), cmp.Or(within("its size", 0, w, h), within("its position", -maxPixels, x, y))
}

// properties returns an entity's tags, as true, and over them its fields.
func (r *reader) properties(e *entityData) (all map[string]any, err error) {
	set := func(name string, value any) error {
		if all == nil {
			all = map[string]any{}
		}
		all[name] = value
		return r.mark()
	}
	if err := e.Tags.each("tags", maxDefinitions, func(tag *string) error { return set(*tag, true) }); err != nil {
		return nil, err
	}
	err = e.FieldInstances.each("fields", maxDefinitions, func(f *fieldData) error {
		if r.fieldBytes += len(f.Value); r.fieldBytes > maxFieldBytes {
			return fmt.Errorf("with field %.60q, the level's fields hold more than %d MiB; move large data to files of its own", f.Identifier, maxFieldBytes>>20)
		}
		var value any
		if f.Value != nil {
			if err := decode(f.Value, &value); err != nil {
				return fmt.Errorf("field %.60q: %w", f.Identifier, err)
			}
		}
		return set(f.Identifier, value)
	})
	return all, err
}
