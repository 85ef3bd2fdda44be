package playground

import (
	"errors"
	"io"
	"time"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/internal/recording"
	"github.com/coyote/coyote/internal/stage"
	"github.com/coyote/coyote/level"
)

// contents is what a replay must know of a recording before it has played it.
type contents struct {
	ticks  int
	length time.Duration
	misses []verdict
	end    error // why it stops short; nil for a whole one
}

func rewind(file io.ReadSeeker) (*recording.Reader, error) {
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return nil, err
	}
	return recording.NewReader(file)
}

// survey reads a recording through without simulating it.
func survey(file io.ReadSeeker) (c contents, err error) {
	reader, err := rewind(file)
	if err != nil {
		return c, err
	}
	note := func(verdicts []verdict) {
		for _, v := range verdicts {
			if v.missed() {
				c.misses = append(c.misses, v)
			}
		}
	}
	var referee referee
	var buffer time.Duration
	t, err := reader.Next()
	for ; err == nil; t, err = reader.Next() {
		if t.Hero != nil {
			buffer = t.Hero.Tuning().Jump.Buffer
		}
		if t.Moved {
			note(referee.flush())
		}
		c.ticks++
		c.length += t.Dt
		note(referee.add(recordedBeat(t), c.length, buffer))
	}
	note(referee.flush())

	if !errors.Is(err, io.EOF) {
		c.end = err
	}
	if c.ticks == 0 {
		return c, errors.Join(errors.New("there are no ticks to show"), c.end)
	}
	return c, nil
}

func recordedBeat(t *recording.Tick) beat {
	events := stage.Events{Events: coyote.Events{Jump: t.Jump, DroppedThrough: t.DroppedThrough}, At: t.To}
	return beat{dt: t.Dt, from: t.From, onFloor: t.OnFloor, pressed: t.In.Pressed, events: events}
}

// everywhere holds every coordinate that a world allows.
var everywhere = grow(rect{}, 1e7)

// measure makes a level of a bare world, which has neither bounds nor a tile size.
func measure(world *collide.World, hero *coyote.Character) (*level.Level, props) {
	lvl := &level.Level{World: world, Bounds: everywhere}
	p := newProps(lvl)
	var last collide.ID
	var whole rect
	for id, shape := range world.Query(everywhere) {
		if id != last {
			whole, _ = world.Bounds(id)
			if last == 0 {
				lvl.Bounds = whole
			}
			lvl.Bounds, last = union(lvl.Bounds, whole), id
			if world.Velocity(id) != (vec{}) {
				p.platforms[id] = tween{whole.Min, whole.Min}
			}
		}
		// A square that is only part of its shape is a cell of a grid.
		if size := shape.Box.Max.Sub(shape.Box.Min); shape.Box != whole && size.X == size.Y {
			lvl.TileSize = max(lvl.TileSize, size.X)
		}
	}
	// The tile sets the zoom, so it must suit the hero, who is usually 20 px to a tile's 16.
	if lvl.TileSize < hero.Size.Y/4 || lvl.TileSize > 4*hero.Size.Y {
		lvl.TileSize = 0.8 * hero.Size.Y
	}
	lvl.TileSize = clamp(lvl.TileSize, 1, 1024)
	return lvl, p
}
