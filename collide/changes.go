package collide

import (
	"fmt"
	"maps"
	"slices"
	"time"
)

// MarshalChanges returns all that has happened to the world since it saved s:
// steps, moving platforms, shapes and tiles. [World.ApplyChanges] does the same
// to a copy of the world as it was then, in a recording or on another machine.
//
// It returns nil if nothing happened. If this world did not save s, as with a
// zero Snapshot, it returns the whole world.
func (w *World) MarshalChanges(s *Snapshot) ([]byte, error) {
	history, ok := w.historySince(s)
	if !ok {
		return encode((&changes{whole: w}).layout)
	}
	ch := changes{steps: w.steps - s.steps, dt: w.lastStep, skipped: w.clock - s.clock, lastID: w.lastID, period: w.period}
	if ch.steps == 1 {
		ch.skipped -= ch.dt
	}
	replaced := ch.noteEdits(w, history)
	for _, was := range s.movers {
		if _, ok := replaced[was.id]; !ok {
			ch.noteMotion(w.find(was.id), was.motion)
		}
	}
	ch.noteSwitches(w, s, replaced)
	if w.progress == s.progress && len(history)+len(ch.motions)+len(ch.on)+len(ch.off) == 0 {
		return nil, nil
	}
	return encode(ch.layout)
}

// ApplyChanges does what [World.MarshalChanges] described. On an error, w is unchanged.
func (w *World) ApplyChanges(data []byte) error {
	if len(data) == 0 {
		return nil
	}
	var ch changes
	if err := decode("changes", data, ch.layout); err != nil {
		return err
	}
	if ch.whole != nil {
		*w = *ch.whole
		return nil
	}
	if err := ch.check(w); err != nil {
		return fmt.Errorf("collide: saved changes: %w; apply them to the world that they were made from", err)
	}

	for _, v := range ch.velocities {
		w.SetVelocity(v.ID, v.Velocity)
	}
	if ch.steps == 1 {
		w.Step(ch.dt)
	} else {
		w.steps += ch.steps
	}
	w.clock, w.lastStep = w.clock+ch.skipped, ch.dt
	for _, m := range ch.motions {
		w.setMotion(w.find(m.id), m.motion)
	}
	for _, t := range ch.tiles {
		w.change(edit{kind: swapTile, item: w.find(t.ID), cell: int(t.Cell), tile: t.Tile})
	}
	for _, id := range ch.removed {
		w.Remove(id)
	}
	for _, it := range ch.added {
		w.change(edit{kind: toggleItem, item: it})
	}
	for _, id := range ch.on {
		w.SetEnabled(id, true)
	}
	for _, id := range ch.off {
		w.SetEnabled(id, false)
	}
	w.lastID, w.period = ch.lastID, ch.period
	return nil
}

// changes is the difference between two moments of a world. A platform that
// went as one Step would take it is left out, so most ticks look alike.
type changes struct {
	whole *World // if set, the rest is unused

	steps   uint32
	dt      time.Duration // of the last Step
	skipped time.Duration // the time that passed, but for dt if there was exactly one Step
	lastID  ID
	period  time.Duration

	velocities []newVelocity // set before the Step
	motions    []newMotion   // anything else that a platform did
	tiles      []newTile
	removed    []ID
	added      []*item
	on, off    []ID
}

type newVelocity struct {
	ID       ID
	Velocity Vec
}

type newMotion struct {
	id ID
	motion
}

type newTile struct {
	ID   ID
	Cell uint32
	Tile uint16
}

// noteEdits returns the IDs that are removed, added or both.
func (ch *changes) noteEdits(w *World, history []*version) (replaced map[ID]struct{}) {
	if len(history) == 0 {
		return nil
	}
	replaced = map[ID]struct{}{}
	for _, v := range history {
		if v.undo.kind != swapTile {
			replaced[v.undo.item.id] = struct{}{}
		}
	}
	for _, v := range history {
		it := v.undo.item
		if _, ok := replaced[it.id]; !ok {
			ch.tiles = append(ch.tiles, newTile{it.id, uint32(v.undo.cell), it.grid.cells[v.undo.cell]})
		}
	}
	ch.removed = slices.Sorted(maps.Keys(replaced))
	for _, id := range ch.removed {
		if it := w.find(id); it != nil {
			ch.added = append(ch.added, it)
		}
	}
	return replaced
}

func (ch *changes) noteMotion(it *item, was motion) {
	steered := was
	steered.velocity = it.velocity
	switch stepped := ch.steps == 1; {
	case !stepped && it.motion == was, stepped && it.body == nil && it.motion == was.after(ch.dt):
	case stepped && it.body == nil && it.motion == steered.after(ch.dt):
		ch.velocities = append(ch.velocities, newVelocity{it.id, it.velocity})
	default:
		ch.motions = append(ch.motions, newMotion{it.id, it.motion})
	}
}

func (ch *changes) noteSwitches(w *World, s *Snapshot, replaced map[ID]struct{}) {
	if len(replaced) == 0 && slices.Equal(w.off, s.off) {
		return
	}
	for _, id := range s.off {
		if w.Enabled(id) {
			ch.on = append(ch.on, id)
		}
	}
	for _, id := range w.off {
		_, wasOff := slices.BinarySearch(s.off, id)
		if _, isNew := replaced[id]; isNew || !wasOff {
			ch.off = append(ch.off, id)
		}
	}
}

// check returns an error unless everything that the changes name is in w.
func (ch *changes) check(w *World) error {
	for _, m := range ch.motions {
		if it := w.find(m.id); it == nil || !it.moves {
			return fmt.Errorf("ID %d is not a moving platform", m.id)
		}
	}
	for _, t := range ch.tiles {
		it := w.find(t.ID)
		if it == nil || it.grid == nil || uint64(t.Cell) >= uint64(len(it.grid.cells)) || int(t.Tile) >= len(it.grid.tiles) {
			return fmt.Errorf("ID %d is not a grid with cell %d and tile %d", t.ID, t.Cell, t.Tile)
		}
	}
	for i, it := range ch.added {
		if _, gone := slices.BinarySearch(ch.removed, it.id); !gone || it.id == 0 || it.id > ch.lastID || i > 0 && it.id <= ch.added[i-1].id {
			return fmt.Errorf("ID %d is out of order", it.id)
		}
	}
	for _, it := range slices.Backward(w.items.slots) {
		if it == vacant {
			continue
		}
		if it.id <= ch.lastID {
			break
		}
		if _, gone := slices.BinarySearch(ch.removed, it.id); !gone {
			return fmt.Errorf("ID %d should not exist", it.id)
		}
	}
	return nil
}

func (ch *changes) layout(c *codec) {
	whole := ch.whole != nil
	if c.values(&whole); whole {
		if c.reading {
			ch.whole = new(World)
		}
		ch.whole.layout(c)
		return
	}
	c.values(&ch.steps, (*int64)(&ch.dt), (*uint32)(&ch.lastID))
	if c.version >= 2 {
		c.values((*int64)(&ch.skipped), (*int64)(&ch.period))
		c.check(ch.period >= 0, "the period", ch.period)
		c.values(sized(c, &ch.on, 4))
		c.values(sized(c, &ch.off, 4))
	}
	for i := range sized(c, &ch.velocities, 20) {
		c.values(&ch.velocities[i])
	}
	for i := range sized(c, &ch.motions, 52) {
		c.values(&ch.motions[i].id)
		ch.motions[i].layout(c)
	}
	for i := range sized(c, &ch.tiles, 10) {
		c.values(&ch.tiles[i])
	}
	for i := range sized(c, &ch.removed, 4) {
		c.values(&ch.removed[i])
	}
	for i := range sized(c, &ch.added, 48) {
		if c.reading {
			ch.added[i] = new(item)
		}
		ch.added[i].layout(c)
	}
}
