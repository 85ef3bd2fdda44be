package panel

import (
	"math"
	"sync/atomic"
	"time"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/internal/analysis/press"
	"github.com/coyote/coyote/jump"
)

// ringSize is how many ticks are kept: 34 seconds at 60 Hz.
const ringSize = 2048

// frame is one tick.
type frame struct {
	time           time.Duration // since the first tick began
	coyote, buffer float32       // ms left of each window
	vy             float32       // px/s, down
	marks          marks
}

// marks are a tick's flags and, above them, the source of its jump and the reason for its drop.
type marks uint32

const (
	onFloor marks = 1 << iota // as the jump rules read it
	frozen
	launched
	respawned
	held
	pressed
	droppedThrough

	sourceShift = 8
	reasonShift = 16
)

func marksOf(t *press.Tick, down bool) marks {
	return onFloor.when(t.Grounded) | frozen.when(t.Frozen) | launched.when(t.Launched) | respawned.when(t.Respawned) |
		held.when(down) | pressed.when(t.Pressed) | droppedThrough.when(t.DroppedThrough) |
		marks(t.Jump.From)<<sourceShift | marks(t.Jump.Dropped)<<reasonShift
}

// tick undoes marksOf, for a frame that followed one at the time before.
func (f frame) tick(before time.Duration) press.Tick {
	m := f.marks
	return press.Tick{
		TickStart: coyote.TickStart{Grounded: m.has(onFloor), Frozen: m.has(frozen), Launched: m.has(launched), Respawned: m.has(respawned)},
		Time:      f.time, Dt: f.time - before, Pressed: m.has(pressed), DroppedThrough: m.has(droppedThrough), Jump: m.jump(),
	}
}

func (m marks) jump() jump.Result {
	return jump.Result{From: jump.Source(m >> sourceShift), Dropped: jump.Reason(m >> reasonShift)}
}

func (m marks) when(on bool) marks {
	if on {
		return m
	}
	return 0
}

func (m marks) has(mark marks) bool { return m&mark != 0 }

// ring holds the latest frames. Its one writer takes no lock: a reader finds
// out afterwards which of the frames that it copied were overwritten meanwhile.
type ring struct {
	count atomic.Int64 // frames ever added
	slots [ringSize]struct {
		time          atomic.Int64
		windows, rest atomic.Uint64 // in pairs, as each store is slow
	}
}

func (r *ring) add(f frame) {
	n := r.count.Load()
	slot := &r.slots[n%ringSize]
	slot.time.Store(int64(f.time))
	slot.windows.Store(pair(f.coyote, math.Float32bits(f.buffer)))
	slot.rest.Store(pair(f.vy, uint32(f.marks)))
	r.count.Store(n + 1)
}

func pair(a float32, b uint32) uint64 { return uint64(math.Float32bits(a))<<32 | uint64(b) }

func unpair(word uint64) (float32, uint32) {
	return math.Float32frombits(uint32(word >> 32)), uint32(word)
}

// read returns what is left of the frames numbered from from up to end,
// and the number of the first.
func (r *ring) read(from, end int64) (first int64, frames []frame) {
	first = min(max(from, end-ringSize, 0), end)
	frames = make([]frame, end-first)
	for i := range frames {
		slot := &r.slots[(first+int64(i))%ringSize]
		coyote, buffer := unpair(slot.windows.Load())
		vy, m := unpair(slot.rest.Load())
		frames[i] = frame{time.Duration(slot.time.Load()), coyote, math.Float32frombits(buffer), vy, marks(m)}
	}
	intact := min(max(first, r.count.Load()+1-ringSize), end)
	return intact, frames[intact-first:]
}
