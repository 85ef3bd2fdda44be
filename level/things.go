package level

import (
	"slices"

	"github.com/coyote/coyote/internal/maps/editor"
)

// A thing is one object, or every cell of a layer that holds one tile.
type thing struct {
	layer    int
	count    int
	marks    []mark // its own
	shared   []mark // its layer's
	place    string
	outlines []editor.Outline

	tile   int            // its index in the palette, if it is not an object
	object *editor.Object // nil for a tile
	taken  bool           // it collides
}

// things lists all that a map holds, layer by layer.
func things(m *editor.Map) (all []thing) {
	for i := range m.Layers {
		l := &m.Layers[i]
		shared := layerMarks(l)
		own := func(on string, label editor.Label, hasShapes bool) []mark {
			marks := appendMarks(nil, on, label)
			if hasShapes {
				marks = append(marks, ownShapes)
			}
			return marks
		}

		counts := make([]int, len(l.Palette))
		for _, chunk := range l.Chunks {
			for _, cell := range chunk.Cells {
				counts[cell]++
			}
		}
		for n, tile := range l.Palette {
			if n == 0 || counts[n] == 0 {
				continue
			}
			on, outlines := "tile", tile.Outlines
			if l.Kind == editor.IntGrid {
				on = "value"
			}
			if len(outlines) == 0 {
				outlines = []editor.Outline{editor.BoxOutline(tile.Box)}
			}
			all = append(all, thing{
				layer: i, count: counts[n], tile: n, place: tile.Place, outlines: outlines,
				marks: own(on, tile.Label, len(tile.Outlines) > 0), shared: shared,
			})
		}
		for n := range l.Objects {
			o := &l.Objects[n]
			all = append(all, thing{
				layer: i, count: 1, object: o, place: o.Place, outlines: o.Outlines,
				marks: own("object", o.Label, o.TileShapes), shared: shared,
			})
		}
	}
	return all
}

// role judges one of the thing's outlines, which may have marks of its own.
func (t *thing) role(j *judge, o editor.Outline) (role, mark) {
	r, why := j.decide(appendMarks(t.marks, "shape", o.Label))
	if v := j.decideLayer(t.layer, t.shared); v.role > r || v.role == r && (why == ownShapes || why.onLayer()) {
		r, why = v.role, v.why
	}
	// An IntGrid is marked solid as a whole, though some of its values plainly aren't.
	if r == asSolid && why.onLayer() && t.passable() {
		return asNothing, mark{}
	}
	return r, why
}

func (t *thing) passable() bool {
	return len(t.marks) > 0 && t.marks[0].on == "value" && passableWord.MatchString(t.marks[0].key)
}

func (t *thing) is(j *judge, r role) bool {
	return slices.ContainsFunc(t.outlines, func(o editor.Outline) bool {
		got, _ := t.role(j, o)
		return got == r
	})
}

// spreadWalls marks an IntGrid that has a value such as "wall" as a whole,
// since its other values are the same level's stone, dirt and so on.
func spreadWalls(all []thing) {
	walls := map[int]mark{}
	for _, t := range all {
		if len(t.marks) > 0 && t.marks[0].on == "value" && solidWord.MatchString(t.marks[0].key) {
			walls[t.layer] = mark{on: "layer", as: "with the value", text: t.marks[0].text, key: "solid"}
		}
	}
	for i, t := range all {
		if m, ok := walls[t.layer]; ok {
			all[i].marks = append(all[i].marks, m)
		}
	}
}

// chooseJudge returns the judge for the first source that finds a solid.
// In LDtk, tile layers only paint what an IntGrid says, so those go first.
func chooseJudge(m *editor.Map, all []thing, o Options) (j *judge, eligible func(*thing) bool, found bool) {
	for _, eligible = range []func(*thing) bool{
		func(t *thing) bool { return m.Layers[t.layer].Kind == editor.IntGrid && len(o.Solid) == 0 },
		func(*thing) bool { return true },
	} {
		for n, s := range sources {
			j = newJudge(o, s)
			for i := range all {
				if eligible(&all[i]) && all[i].is(j, asSolid) {
					if n > 0 {
						j = newJudge(o, func(m mark) bool { return s(m) || solidObject(m) })
					}
					return j, eligible, true
				}
			}
		}
	}
	return j, eligible, false
}
