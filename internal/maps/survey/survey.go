// Package survey says what was made of a level's file: in words, as JSON or as a picture.
package survey

import (
	"cmp"
	"encoding/json"
	"fmt"
	"image"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/internal/maps/picture"
	"github.com/coyote/coyote/level"
)

type counts struct {
	Solid  int `json:"solid"`
	OneWay int `json:"one_way"`
	Hazard int `json:"hazard"`
}

func countsOf(layers ...level.Layer) (c counts) {
	for _, l := range layers {
		c = counts{c.Solid + l.Solid, c.OneWay + l.OneWay, c.Hazard + l.Hazard}
	}
	return c
}

// role is what most of the collision is.
func (c counts) role() string {
	switch max(c.Solid, c.OneWay, c.Hazard) {
	case 0:
		return "none"
	case c.Solid:
		return "solid"
	case c.OneWay:
		return "one_way"
	}
	return "hazard"
}

func (c counts) String() string {
	return cmp.Or(tally(part{c.Solid, "solid"}, part{c.OneWay, "one-way"}, part{c.Hazard, plural(c.Hazard, "hazard")}), "nothing")
}

type part struct {
	n    int
	what string
}

// tally lists the parts that there are any of.
func tally(parts ...part) string {
	var words []string
	for _, p := range parts {
		if p.n > 0 {
			words = append(words, fmt.Sprint(p.n, " ", p.what))
		}
	}
	return strings.Join(words, ", ")
}

func plural(n int, noun string) string {
	if n == 1 {
		return noun
	}
	return noun + "s"
}

// shown keeps a designer's name from acting on the terminal or the columns.
func shown(name string) string {
	if quoted := strconv.Quote(name); name == "" || quoted != `"`+name+`"` {
		return quoted
	}
	return name
}

// WriteText writes all but the warnings.
func WriteText(w io.Writer, lvl *level.Level) error {
	out := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(out, "Layer\tHolds\tTaken as\tWhy")
	for _, l := range lvl.Layers {
		holds := tally(part{l.Cells, plural(l.Cells, "cell")}, part{l.Objects, plural(l.Objects, "object")})
		fmt.Fprintf(out, "%s\t%s\t%v\t%s\n", shown(l.Name), cmp.Or(holds, "nothing"), countsOf(l), cmp.Or(l.Why, "-"))
	}
	size := lvl.Bounds.Size()
	fmt.Fprintf(out, "\nCollision:\t%v\n", countsOf(lvl.Layers...))
	fmt.Fprintf(out, "Size:\t%.8g x %.8g px from %.8g, %.8g, in tiles of %g px\n", size.X, size.Y, lvl.Bounds.Min.X, lvl.Bounds.Min.Y, lvl.TileSize)
	if lvl.HasSpawn {
		fmt.Fprintf(out, "Spawn:\t%.8g, %.8g\n", lvl.Spawn.X, lvl.Spawn.Y)
	} else {
		fmt.Fprintf(out, "Spawn:\tnone, so play starts at %.8g, %.8g\n", lvl.Spawn.X, lvl.Spawn.Y)
	}
	fmt.Fprintf(out, "Objects for the game:\t%s\n", objectsInBrief(lvl.Objects))
	return out.Flush()
}

// objectsInBrief counts objects by class, or else by name, with the commonest first.
func objectsInBrief(objects []level.Object) string {
	const most = 20
	count := map[string]int{}
	for _, o := range objects {
		count[cmp.Or(o.Class, o.Name, "unnamed")]++
	}
	kinds := slices.SortedFunc(maps.Keys(count), func(a, b string) int { return cmp.Or(count[b]-count[a], cmp.Compare(a, b)) })
	parts, rest := []part{}, len(objects)
	for _, kind := range kinds[:min(len(kinds), most)] {
		parts, rest = append(parts, part{count[kind], shown(kind)}), rest-count[kind]
	}
	return cmp.Or(tally(append(parts, part{rest, "more that --json lists"})...), "none")
}

// WriteJSON writes everything. Boxes are x, y, width and height.
func WriteJSON(w io.Writer, lvl *level.Level) error {
	type layer struct {
		Name    string `json:"name"`
		Cells   int    `json:"cells"`
		Objects int    `json:"objects"`
		Role    string `json:"role"`
		counts
		Why string `json:"why"`
	}
	type object struct {
		Name       string         `json:"name"`
		Class      string         `json:"class"`
		Layer      string         `json:"layer"`
		Box        [4]float64     `json:"box"`
		Properties map[string]any `json:"properties,omitempty"`
	}
	all := struct {
		Layers []layer `json:"layers"`
		counts
		Spawn    *[2]float64 `json:"spawn"`
		Start    [2]float64  `json:"start"` // the spawn, or the place chosen for want of one
		Bounds   [4]float64  `json:"bounds"`
		TileSize float64     `json:"tile_size"`
		Objects  []object    `json:"objects"`
		Warnings []string    `json:"warnings"`
	}{
		Layers: []layer{}, counts: countsOf(lvl.Layers...), Start: [2]float64{lvl.Spawn.X, lvl.Spawn.Y},
		Bounds: xywh(lvl.Bounds), TileSize: lvl.TileSize, Objects: []object{}, Warnings: append([]string{}, lvl.Warnings...),
	}
	if lvl.HasSpawn {
		all.Spawn = &all.Start
	}
	for _, l := range lvl.Layers {
		all.Layers = append(all.Layers, layer{l.Name, l.Cells, l.Objects, countsOf(l).role(), countsOf(l), l.Why})
	}
	for _, o := range lvl.Objects {
		all.Objects = append(all.Objects, object{o.Name, o.Class, o.Layer, xywh(o.Box), o.Properties})
	}
	return json.NewEncoder(w).Encode(all)
}

func xywh(r collide.Rect) [4]float64 {
	return [4]float64{r.Min.X, r.Min.Y, r.Max.X - r.Min.X, r.Max.Y - r.Min.Y}
}

// Draw shows the collision pixel for pixel, unless that would be too large,
// with an arrowhead that points at the spawn.
func Draw(lvl *level.Level) image.Image {
	p := picture.Draw(lvl.World, lvl.Bounds, 1)
	side := max(lvl.TileSize, 12/p.Scale)
	box := collide.XYWH(lvl.Spawn.X-side/2, lvl.Spawn.Y-side, side, side)
	p.Fill(collide.Shape{Box: box, Points: []collide.Vec{box.Min, {X: box.Max.X, Y: box.Min.Y}, lvl.Spawn}}, image.NewUniform(picture.Marker))
	return p.RGBA
}
