package report

import (
	"fmt"
	"hash/maphash"
	"slices"
	"time"
	"unique"

	"github.com/coyote/coyote/collide"
)

// maxLevels bounds the levels kept from one recording.
const maxLevels = 256

// world is a level as it was first entered.
type world struct {
	layout  uint64
	entered time.Duration
	saved   unique.Handle[string] // shared between the files that have it
}

var layoutSeed = maphash.MakeSeed()

// layout sums up what stands still in a saved world, so that a level
// is the same one wherever its platforms have got to.
func layout(saved []byte) (uint64, error) {
	var w collide.World
	if err := w.ApplyChanges(saved); err != nil {
		return 0, err
	}
	var sum maphash.Hash
	sum.SetSeed(layoutSeed)
	const far = 1e8 // px
	for id, shape := range w.Query(collide.XYWH(-far, -far, 2*far, 2*far)) {
		if w.Velocity(id) != (collide.Vec{}) {
			continue
		}
		maphash.WriteComparable(&sum, shape.Box)
		maphash.WriteComparable(&sum, shape.Kind)
		for _, point := range shape.Points {
			maphash.WriteComparable(&sum, point)
		}
	}
	return sum.Sum64(), nil
}

// enter returns the index of a saved world in r.worlds, or NoLevel if it cannot be kept.
func (r *run) enter(saved []byte, now time.Duration) int32 {
	next := world{saved: unique.Make(string(saved)), entered: now}
	if i := slices.IndexFunc(r.worlds, func(w world) bool { return w.saved == next.saved }); i >= 0 {
		return int32(i)
	}
	var err error
	if next.layout, err = layout(saved); err != nil {
		r.unmapped = fmt.Sprintf("a level cannot be on the maps (%v); presses in it still count", err)
		return NoLevel
	}
	if i := slices.IndexFunc(r.worlds, func(w world) bool { return w.layout == next.layout }); i >= 0 {
		return int32(i)
	}
	if len(r.worlds) == maxLevels {
		r.unmapped = fmt.Sprintf("only its first %d levels can be on the maps; presses in the rest still count", maxLevels)
		return NoLevel
	}
	r.worlds = append(r.worlds, next)
	return int32(len(r.worlds) - 1)
}

// placeLogs puts the presses of press logs that have a position in one more level.
func (r *Report) placeLogs(l Level) {
	placed := false
	for _, f := range r.Files {
		for i := range f.Presses {
			if p := &f.Presses[i]; p.Placed && !f.Recording {
				p.Level, placed = int32(len(r.Levels)), true
			}
		}
	}
	if l.Logged = true; placed {
		r.Levels = append(r.Levels, l)
	} else if l.File != "" {
		r.Warnings = append(r.Warnings, l.File+" is on no map, since no press log has the columns x and y")
	}
}
