package naming

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/internal/maps/editor"
)

// Speeds for a map that gives none, in tiles a second: those of a text level.
const (
	platformSpeed = 3
	conveyorSpeed = 3.75
)

// findPaths gives each moving thing its path, and each conveyor and spring its strength.
func (r *Reading) findPaths() {
	r.Paths, r.tracks = map[*Thing]collide.Path{}, map[*Thing]bool{}
	targets := r.indexObjects()
	for _, t := range r.Things {
		r.setStrength(t)
		own := len(t.Parts) > 0 && t.Roles() == 0 && t.Parts[0].Tag != 0 // a sensor of the game's own, such as an enemy
		if t.Object == nil || !own && !t.Roles().Has(Moving|Floors|Hazard) {
			continue
		}
		points, closed, line := r.pointsOf(t, targets)
		switch moves := t.Roles().Has(Moving); {
		case t.Parts[0].Still:
			t.setRoles(func(roles Role) Role { return roles &^ Moving })
		case len(points) < 2 && moves:
			r.doubtOf(t, "has no path, so it stands still; give it a property that refers to a polyline, or a field of points, or write %s = { is = \"moving\", travel = [64, 0] } in the legend", r.keyFor(t))
			t.setRoles(func(roles Role) Role { return roles &^ Moving })
		case len(points) < 2:
		default:
			if !moves && !own {
				r.doubtOf(t, "has a path, so it is taken as moving; in the legend, write %s = %s if that is right, or = { is = %s, still = true } if not",
					r.keyFor(t), literal(t.Roles()|Moving), literal(t.Roles()))
			}
			if line != nil {
				r.tracks[line], line.Parts = true, nil // the track is no floor, whatever layer it is in
			}
			t.setRoles(func(roles Role) Role { return roles | Moving })
			r.Paths[t] = r.timetable(t, points, closed)
		}
	}
	for _, t := range r.Things {
		if t.Object == nil && t.Roles().Has(Moving) {
			r.doubtOf(t, "stands still, since tiles cannot move; make it an object")
			t.setRoles(func(roles Role) Role { return roles &^ Moving })
		}
	}
}

func (t *Thing) setRoles(change func(Role) Role) {
	for i := range t.Parts {
		t.Parts[i].Roles = change(t.Parts[i].Roles)
	}
}

// A target is how a property may refer to an object: by its ID, or by its name within a room.
type target struct {
	id, name string
	room     int
}

func (r *Reading) indexObjects() map[target]*Thing {
	targets := map[target]*Thing{}
	for _, t := range slices.Backward(r.Things) {
		if o := t.Object; o != nil {
			targets[target{id: o.ID}] = t
			if o.Name != "" && len(o.Points) > 1 && o.From == nil {
				targets[target{name: o.Name, room: r.m.Layers[t.Layer].Room}] = t
			}
		}
	}
	return targets
}

// pointsOf returns where an object goes, from where it is. Line is the object that those are drawn as, if any.
func (r *Reading) pointsOf(t *Thing, targets map[target]*Thing) (points []collide.Vec, closed bool, line *Thing) {
	o := t.Object
	if travel := t.Parts[0].Travel; travel != (collide.Vec{}) {
		return []collide.Vec{{}, travel}, false, nil
	}
	if o.From != nil {
		return slices.Compact(append([]collide.Vec{*o.From}, o.Points...)), o.Closed, nil
	}
	properties := o.AllProperties()
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		to := target{room: r.m.Layers[t.Layer].Room}
		if ids := o.Links[name]; len(ids) > 0 {
			to = target{id: ids[0]}
		} else if to.name, _ = properties[name].(string); to.name == "" {
			continue
		}
		switch line = targets[to]; {
		case line == nil || line == t:
		case len(line.Object.Points) > 1 && line.Object.From == nil && (!line.Object.Closed || t.Roles().Has(Moving)):
			return r.startNear(t, line.Object), line.Object.Closed, line
		case t.Roles().Has(Moving) && line.Object.Box.Size() == collide.Vec{}: // a point to go to
			return slices.Compact([]collide.Vec{o.Box.Center(), line.Object.Box.Min}), false, nil
		}
	}
	return nil, false, nil
}

// startNear orders a line's points from the one that the thing is drawn at.
func (r *Reading) startNear(t *Thing, line *editor.Object) []collide.Vec {
	points, middle := slices.Clone(line.Points), t.Object.Box.Center()
	away := func(p collide.Vec) float64 { return p.Sub(middle).Dot(p.Sub(middle)) }
	if line.Closed {
		i := slices.Index(points, slices.MinFunc(points, func(a, b collide.Vec) int { return cmp.Compare(away(a), away(b)) }))
		points = slices.Concat(points[i:], points[:i])
	} else if away(points[len(points)-1]) < away(points[0]) {
		slices.Reverse(points)
	}
	if !t.Object.Box.Grow(r.m.TileSize.Y).Overlaps(collide.Rect{Min: points[0], Max: points[0]}) {
		r.doubtOf(t, "does not start at an end of its path, so it moves beside it; move it there")
	}
	return slices.Compact(points)
}

// timetable takes each setting from the legend, or else from a property of the object.
func (r *Reading) timetable(t *Thing, points []collide.Vec, closed bool) collide.Path {
	m, properties, tile := t.Parts[0].Meaning, t.Object.AllProperties(), r.m.TileSize.Y
	if n := len(points); n > 2 && points[0] == points[n-1] {
		points, closed = points[:n-1], true
	}
	path := collide.Path{Points: points, Speed: math.Abs(r.speedOf(t, m.Speed, platformSpeed*tile)), Waits: m.Waits, Loop: closed}
	if loop, ok := property(properties, "loop", "looping", "loops").(bool); m.Loop != nil || ok {
		path.Loop = *cmp.Or(m.Loop, &loop)
	}
	if wait, _ := property(properties, "wait", "waittime", "pause").(float64); m.Waits == nil && wait > 0 {
		const longest = 30 // s; more is probably meant as milliseconds or frames
		if wait < longest {
			path.Waits = []time.Duration{time.Duration(wait * float64(time.Second))}
		} else {
			r.doubtOf(t, "waits %g, which is no likely number of seconds and is left out; write %s = { is = \"moving\", wait = \"1s\" } in the legend", wait, r.keyFor(t))
		}
	}
	if len(path.Waits) == 1 {
		path.Waits = slices.Repeat(path.Waits, len(points))
	}
	path.Waits = path.Waits[:min(len(path.Waits), len(points))]
	return path
}

func (r *Reading) propertiesOf(t *Thing) map[string]any {
	if t.Object != nil {
		return t.Object.AllProperties()
	}
	return r.m.Layers[t.Layer].Palette[t.Tile].AllProperties()
}

// speedOf returns the stated speed, or else that of a property, or else the usual one.
func (r *Reading) speedOf(t *Thing, stated, usual float64) float64 {
	const fastest = 100_000 // px/s
	speed, _ := property(r.propertiesOf(t), "speed", "movespeed", "conveyor", "conveyorspeed").(float64)
	switch size := math.Abs(speed); {
	case stated != 0:
		return stated
	case size >= r.m.TileSize.Y/2 && size <= fastest:
		return speed
	case speed != 0:
		r.doubtOf(t, "has a speed of %g, which is not likely to be in px/s, so it goes at %g; write %s = { is = %s, speed = %[2]g } in the legend",
			speed, usual, r.keyFor(t), literal(t.Roles()))
		return math.Copysign(usual, speed)
	}
	return usual
}

func (r *Reading) setStrength(t *Thing) {
	for i := range t.Parts {
		p := &t.Parts[i]
		if p.Roles.Has(Conveyor) {
			p.Speed = r.conveyorSpeed(t, p.Speed)
		}
		if p.Roles.Has(Spring) && p.Height == 0 {
			properties := r.propertiesOf(t)
			if height, _ := property(properties, "height", "jumpheight", "bounceheight").(float64); height >= r.m.TileSize.Y {
				p.Height = height
			} else if height != 0 || property(properties, "power", "force", "strength", "velocity", "speed") != nil {
				r.doubtOf(t, "has a strength in units of the game's own, which is left out; write %s = { is = \"spring\", height = 96 } in the legend, in px", r.keyFor(t))
			}
		}
	}
}

func (r *Reading) conveyorSpeed(t *Thing, stated float64) float64 {
	var words []string
	for _, m := range slices.Concat(t.marks, r.judge.layers[t.Layer][:min(1, len(r.judge.layers[t.Layer]))]) {
		words = append(words, wordsOf(m.text)...)
	}
	left, usual := slices.Contains(words, "left"), conveyorSpeed*r.m.TileSize.Y
	speed := r.speedOf(t, stated, usual)
	if stated == 0 && left {
		return -math.Abs(speed)
	}
	if stated == 0 && speed == usual && !slices.Contains(words, "right") {
		r.doubtOf(t, "gives no direction, so it carries to the right; for the left, write %s = { is = \"conveyor\", speed = %g } in the legend", r.keyFor(t), -usual)
	}
	return speed
}

// property returns the value of the first property that has one of some keys, or nil.
func property(properties map[string]any, keys ...string) any {
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		if slices.Contains(keys, Key(name)) {
			return properties[name]
		}
	}
	return nil
}
