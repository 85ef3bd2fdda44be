package level

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/internal/maps/editor"
)

// maxPieces bounds the convex shapes that a map's outlines are cut into.
const maxPieces = 500_000

// Layer says what was made of one layer of a map, and why.
type Layer struct {
	Name           string
	Cells, Objects int // how many it holds; empty cells do not count

	Solid, OneWay, Hazard int // how many of those were taken as each

	// Why lists the marks that decided, such as `solid by layer name "Ground"`.
	// It is empty if nothing in the layer collides.
	Why string
}

// Object is an object or an entity of a map that was not taken as collision:
// a coin, a door, an enemy, the spawn.
type Object struct {
	Name, Class string
	Layer       string       // the name of its layer
	Box         collide.Rect // around it; Min == Max for a point

	// Properties holds values as encoding/json would: bool, float64,
	// string, []any, map[string]any and nil.
	Properties map[string]any
}

// A builder makes a Level of a map.
type builder struct {
	*Level
	source   *editor.Map
	judge    *judge
	maySolid func(*thing) bool

	palettes [][][]collide.Shape // by layer and tile
	reasons  [][]string          // by layer
	pieces   int
}

func fromMap(name string, m *editor.Map, o Options) (*Level, error) {
	b := builder{
		Level:  &Level{World: new(collide.World), Bounds: m.Bounds, TileSize: m.TileSize.Y, Warnings: m.Warnings},
		source: m, palettes: make([][][]collide.Shape, len(m.Layers)), reasons: make([][]string, len(m.Layers)),
	}
	for _, l := range m.Layers {
		b.Layers = append(b.Layers, Layer{Name: l.Name, Objects: len(l.Objects)})
	}

	all := things(m)
	if err := o.check(m, all); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if err := b.findSpawn(all, o.Spawn); err != nil {
		return nil, fmt.Errorf("%s: %w; %s", name, err, choices(m, all))
	}
	if len(o.Solid) == 0 {
		spreadWalls(all)
	}
	var found bool
	b.judge, b.maySolid, found = chooseJudge(m, all, o)
	// Names given outright are taken at their word, even for a level of one-way platforms.
	if !found && len(o.Solid)+len(o.OneWay) == 0 {
		return nil, fmt.Errorf("%s: nothing is marked as solid; name it with --solid NAME (Options.Solid in Go): %s", name, choices(m, all))
	}
	for i := range all {
		if err := b.take(&all[i]); err != nil {
			return nil, fmt.Errorf("%s: %w", all[i].place, err)
		}
	}
	for i := range m.Layers {
		if err := b.addCells(&m.Layers[i], b.palettes[i]); err != nil {
			return nil, fmt.Errorf("%s: layer %q: %w", name, m.Layers[i].Name, err)
		}
		if b.Layers[i].Why = strings.Join(b.reasons[i], "; "); b.reasons[i] != nil && m.Layers[i].Parallax {
			b.Warnings = append(b.Warnings, fmt.Sprintf("the parallax of layer %q is left out: it collides where it lies before any scrolling", m.Layers[i].Name))
		}
	}
	if !found && len(o.Solid) > 0 {
		b.Warnings = append(b.Warnings, fmt.Sprintf("nothing is solid: what --solid names (%s) is empty, one-way or a hazard", quoted(o.Solid)))
	}
	b.warnOfLeftOut(all)
	if !b.HasSpawn {
		b.guessSpawn()
	}
	return b.Level, nil
}

// landmark is the tag of an object that is a goal or a checkpoint, or zero.
func landmark(l editor.Label) collide.Tag {
	switch class, name := keyOf(l.Class), keyOf(l.Name); {
	case class == "goal" || class == "" && name == "goal":
		return Goal
	case class == "checkpoint" || class == "" && name == "checkpoint":
		return Checkpoint
	}
	return 0
}

// take puts a thing in the world, in its layer's palette or among the Objects.
func (b *builder) take(t *thing) error {
	shapes, err := b.shapes(t)
	if err != nil {
		return err
	}
	layer, o := &b.source.Layers[t.layer], t.object
	switch {
	case o == nil:
		if b.Layers[t.layer].Cells += t.count; len(shapes) > 0 {
			if b.palettes[t.layer] == nil {
				b.palettes[t.layer] = make([][]collide.Shape, len(layer.Palette))
			}
			b.palettes[t.layer][t.tile] = shapes
		}
	case len(shapes) == 0:
		b.Objects = append(b.Objects, Object{o.Name, o.Class, layer.Name, o.Box, o.Properties})
		if tag := landmark(o.Label); tag != 0 {
			box := o.Box
			if box.Min == box.Max { // a point stands for the tile above it
				box = collide.XYWH(box.Min.X-float64(b.TileSize/2), box.Min.Y-b.TileSize, b.TileSize, b.TileSize)
			}
			return b.include(b.World.Add(collide.Shape{Box: box, Kind: collide.Sensor, Tag: tag}))
		}
	default:
		for _, s := range shapes {
			if err := b.include(b.World.Add(s)); err != nil {
				return err
			}
		}
	}
	return nil
}

// shapes returns what a thing collides as, and counts it.
func (b *builder) shapes(t *thing) (shapes []collide.Shape, err error) {
	var counted [roles]bool
	for _, outline := range t.outlines {
		r, why := t.role(b.judge, outline)
		if r == asNothing || r == asSolid && !b.maySolid(t) {
			continue
		}
		pieces, err := outline.Pieces()
		if err != nil {
			return nil, err
		}
		if b.pieces += len(pieces); b.pieces > maxPieces {
			return nil, errors.New("with it, the map has more than 500,000 convex shapes; use tiles, or simpler polygons")
		}
		for _, s := range pieces {
			s.Kind = [roles]collide.Kind{asOneWay: collide.OneWay, asHazard: collide.Sensor}[r]
			s.Tag = [roles]collide.Tag{asHazard: Hazard}[r]
			shapes = append(shapes, s)
		}
		if len(pieces) > 0 && !counted[r] {
			counted[r], t.taken = true, true
			b.count(t, r, why)
		}
	}
	return shapes, nil
}

func (b *builder) count(t *thing, r role, why mark) {
	l := &b.Layers[t.layer]
	*[roles]*int{asSolid: &l.Solid, asOneWay: &l.OneWay, asHazard: &l.Hazard}[r] += t.count
	const mostReasons = 8
	if reasons := &b.reasons[t.layer]; len(*reasons) < mostReasons {
		if reason := fmt.Sprintf("%s by %v", strings.ReplaceAll(r.String(), "_", "-"), why); !slices.Contains(*reasons, reason) {
			*reasons = append(*reasons, reason)
		}
	}
}

// include stretches the bounds over a shape or grid that was just added.
func (b *builder) include(id collide.ID, err error) error {
	if box, ok := b.World.Bounds(id); ok {
		b.Bounds = editor.Around(b.Bounds.Min, b.Bounds.Max, box.Min, box.Max)
	}
	return err
}

// warnOfLeftOut names the layers that another convention would have made solid.
func (b *builder) warnOfLeftOut(all []thing) {
	others := newJudge(Options{}, func(m mark) bool { return slices.ContainsFunc(sources, func(s source) bool { return s(m) }) })
	counts, whys := make([]int, len(b.Layers)), make([]mark, len(b.Layers))
	for _, t := range all {
		if l := b.Layers[t.layer]; !t.taken && l.Solid > 0 && t.passable() {
			b.Warnings = append(b.Warnings, fmt.Sprintf(
				"the value %q of layer %q is left out, as it sounds passable; to take it, name it and the layer with --solid", t.marks[0].text, l.Name))
		}
		if !t.taken && len(t.outlines) > 0 {
			if r, why := t.role(others, t.outlines[0]); r == asSolid {
				counts[t.layer], whys[t.layer] = counts[t.layer]+t.count, why
			}
		}
	}
	for i, n := range counts {
		if name := b.Layers[i].Name; n > 0 && b.Layers[i].Solid == 0 {
			b.Warnings = append(b.Warnings, fmt.Sprintf(
				"layer %q has %d left out that look solid too, by %v; to take them, name every solid layer with --solid", name, n, whys[i]))
		}
	}
}
