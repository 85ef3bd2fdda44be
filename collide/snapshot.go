package collide

import "slices"

// Snapshot is a moment of one World, for rollback. The zero value is ready to
// be saved into. It costs memory for the moving platforms and for the edits
// made since, never for the size of the level.
type Snapshot struct {
	version *version
	movers  []savedMover
	lastID  ID
	steps   uint32
}

type savedMover struct {
	item   *item
	motion motion
}

// Save records the world in s. Saving into the same Snapshot again reuses its
// memory, so keep one for each tick that can be rolled back to.
// For other goroutines, Save counts as a change to the world.
func (w *World) Save(s *Snapshot) {
	if w.now == nil {
		w.now = new(version)
	}
	*s = Snapshot{version: w.now, movers: s.movers[:0], lastID: w.lastID, steps: w.steps}
	for _, it := range w.movers {
		s.movers = append(s.movers, savedMover{it, it.motion})
	}
}

// Restore puts the world back as it was when s was saved: shapes, tiles, moving
// platforms and the IDs to come. Snapshots may be restored in any order, any
// number of times. It panics if s was not saved from this World.
func (w *World) Restore(s *Snapshot) {
	path, ok := w.pathTo(s)
	if !ok {
		panic("collide: Restore needs a Snapshot that this World saved")
	}
	// Walk back from now, turning each link round so that now stays the end of every path.
	for _, v := range slices.Backward(path) {
		*w.now = version{next: v, undo: w.apply(v.undo)}
		*v, w.now = version{}, v
	}
	for _, m := range s.movers {
		w.setMotion(m.item, m.motion)
	}
	w.lastID, w.steps = s.lastID, s.steps
}

// pathTo lists the versions from that of s up to now, or reports false if s is not ours.
func (w *World) pathTo(s *Snapshot) (path []*version, ok bool) {
	for v := s.version; v != nil; v = v.next {
		if v == w.now {
			return path, true
		}
		path = append(path, v)
	}
	return nil, false
}

// A version is the world's shapes at some moment, told as one edit away from
// another version. Every chain of them ends at World.now, and nothing points
// the other way, so history that no Snapshot needs is garbage.
type version struct {
	next *version
	undo edit // turns next into this one
}

// An edit is one change to the world's shapes.
type edit struct {
	item *item
	cell int
	tile uint16
	kind editKind
}

type editKind uint8

const (
	toggleItem  editKind = iota // add or remove the item
	toggleMoves                 // make it a moving platform, or never have
	swapTile
)

// change makes an edit that snapshots can undo.
func (w *World) change(e edit) {
	undo := w.apply(e)
	if w.now != nil {
		next := new(version)
		*w.now, w.now = version{next: next, undo: undo}, next
	}
}

// apply makes an edit and returns the one that undoes it.
func (w *World) apply(e edit) edit {
	switch it := e.item; e.kind {
	case toggleItem:
		if it.moves {
			toggle(&w.movers, it)
		}
		if toggle(&w.items, it) {
			it.locate()
			w.bins.add(it)
		} else {
			w.bins.remove(it)
		}
	case toggleMoves:
		it.moves = toggle(&w.movers, it)
		w.setMotion(it, motion{})
	case swapTile:
		e.tile = it.grid.swap(e.cell, e.tile)
	}
	return e
}
