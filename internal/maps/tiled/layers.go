package tiled

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"

	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/internal/maps/editor"
)

// readLayers reads the layers of the map or of a group, whose origin and look the parent has.
func (r *reader) readLayers(layers []*layer, groups []editor.Label, parent editor.Layer) error {
	for _, l := range layers {
		if l == nil {
			continue
		}
		place := fmt.Sprintf("layer %.60q", l.Name)
		out := editor.Layer{
			Label: r.label(l.Name, l.Class, l.Properties), Groups: groups, Room: len(r.result.Rooms), Look: l.lookWithin(parent.Look),
			Origin: parent.Origin.Add(collide.Vec{X: l.OffsetX, Y: l.OffsetY}), Cell: r.cell,
		}
		if err := checkReach(out.Origin); err != nil {
			return fmt.Errorf("%s: offset: %w", place, err)
		}
		kind := cmp.Or(l.Type, l.XMLName.Local)
		var err error
		switch kind {
		case "group":
			if err := r.readLayers(l.Layers, slices.Concat(groups, []editor.Label{out.Label}), out); err != nil {
				return err
			}
			continue
		case "imagelayer":
			r.readImageLayer(l, out)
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

func (r *reader) readImageLayer(l *layer, as editor.Layer) {
	if !r.options.Art {
		r.warn("Image layer %.60q is left out: an image has no collision.", l.Name)
	} else if file := l.locate(r.name); file != "" {
		r.result.Pictures = append(r.result.Pictures, editor.Picture{
			Name: l.Name, Image: editor.Image{File: file, Corners: editor.Corners(collide.Rect{Min: as.Origin, Max: as.Origin})},
			Look: as.Look, RepeatX: l.RepeatX, RepeatY: l.RepeatY, Above: len(r.result.Layers),
		})
	}
}

// lookWithin multiplies the layer's opacity, tint and parallax into those of its group.
func (l *layer) lookWithin(look editor.Look) editor.Look {
	look.Opacity *= min(max(orOne(l.Opacity), 0), 1)
	if isOff(l.Visible) {
		look.Opacity = 0
	}
	if t, ok := editor.ParseColor(l.TintColor); ok {
		mix := func(a, b uint8) uint8 { return uint8(int(a) * int(b) / 0xff) }
		look.Tint = color.NRGBA{R: mix(look.Tint.R, t.R), G: mix(look.Tint.G, t.G), B: mix(look.Tint.B, t.B), A: mix(look.Tint.A, t.A)}
	}
	one := collide.Vec{X: 1, Y: 1}
	look.Scroll = one.Sub(times(one.Sub(look.Scroll), collide.Vec{X: orOne(l.ParallaxX), Y: orOne(l.ParallaxY)}))
	look.ByHeight = l.DrawOrder != "index"
	return look
}

// orOne is 1 for a factor that is left out, or is none that Tiled could have saved.
func orOne(factor *float64) float64 {
	if factor == nil || !(*factor**factor <= maxReach) {
		return 1
	}
	return *factor
}

func isOff(flag *bool) bool { return flag != nil && !*flag }
