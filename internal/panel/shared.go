package panel

import (
	"fmt"
	"maps"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coyote/coyote"
)

var fields = coyote.Fields()

// edits are settings by key, as text for [coyote.Tuning.Set].
type edits map[string]string

// sharedTuning is where the game leaves its tuning and the page its edits. Edits stay
// apart until they are taken, so they never undo what the game changes itself.
// The game only ever tries the lock, and comes back on the next tick.
type sharedTuning struct {
	edited atomic.Bool

	mu      sync.Mutex
	state   state // with the game's tuning
	edits   edits
	lastKey string // the setting last moved on the page
	pushed  edits  // what it pushed aside, to put back if it retreats
	reset   bool   // a Reset is among the edits

	// Only the game touches these.
	shown     coyote.Tuning
	delivered bool
	tookReset bool
}

// state is what the page shows.
type state struct {
	tuning, start coyote.Tuning
	ready         bool // the game has shown a tuning
	rulesOnly     bool
}

func (s *state) has(f coyote.Field) bool { return !s.rulesOnly || ruleNames[f.Key] != "" }

// editsTo returns the edits that turn any tuning into t, as far as the game has the settings.
func (s *state) editsTo(t coyote.Tuning) edits {
	e := edits{}
	for _, f := range fields {
		if s.has(f) {
			e[f.Key] = fmt.Sprint(f.Value(t))
		}
	}
	return e
}

func (e edits) over(t coyote.Tuning) (coyote.Tuning, error) {
	for key, text := range e {
		if err := t.Set(key, text); err != nil {
			return t, err
		}
	}
	return t, nil
}

func (d *sharedTuning) show(t *coyote.Tuning, rulesOnly bool) {
	if d.delivered && *t == d.shown {
		return
	}
	d.shown = *t
	if d.delivered = d.mu.TryLock(); !d.delivered {
		return
	}
	if !d.state.ready {
		d.state.start = *t
	}
	d.state.tuning, d.state.ready, d.state.rulesOnly = *t, true, rulesOnly
	d.mu.Unlock()
}

func (d *sharedTuning) take() (coyote.Tuning, bool) {
	if !d.mu.TryLock() {
		return coyote.Tuning{}, false
	}
	defer d.mu.Unlock()
	d.state.tuning = d.shown
	d.shown = d.merged()
	d.state.tuning, d.edits = d.shown, nil
	d.tookReset, d.reset = d.tookReset || d.reset, false
	d.edited.Store(false)
	return d.shown, true
}

// merged is the game's tuning with the edits that it has yet to take.
func (d *sharedTuning) merged() coyote.Tuning {
	t, _ := d.edits.over(d.state.tuning) // each was checked on its way in
	t.Jump.MinHeight = min(t.Jump.MinHeight, t.Jump.Height)
	return t
}

func (d *sharedTuning) view() state {
	d.mu.Lock()
	defer d.mu.Unlock()
	s := d.state
	s.tuning = d.merged()
	return s
}

// replace changes every setting that the game has.
func (d *sharedTuning) replace(t coyote.Tuning, reset bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.edits, d.lastKey = d.state.editsTo(t), ""
	d.reset = d.reset || reset
	d.edited.Store(true)
}

// set changes one setting. Where another stands in its way, that one gives
// way, so a slider never sticks; the note says so.
func (d *sharedTuning) set(key, text string) (note string, err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	e, was := edits{key: text}, d.merged()
	// Once the two heights have parted, the game has chosen another value itself.
	if key == d.lastKey && was.Jump.MinHeight == was.Jump.Height {
		maps.Copy(e, d.pushed)
	}
	t, err := e.over(was)
	if err != nil {
		return "", err
	}

	const shortestFall = 10 * time.Millisecond
	var pushed edits
	switch j := t.Jump; {
	case j.MinHeight > j.Height && key == "jump.min_height":
		pushed, e["jump.height"] = edits{"jump.height": fmt.Sprint(j.Height)}, text
		note = "Height rose too: a tap cannot go higher than a full jump."
	case j.MinHeight > j.Height:
		pushed, e["jump.min_height"] = edits{"jump.min_height": fmt.Sprint(j.MinHeight)}, fmt.Sprint(j.Height)
		note = "Min height fell too: a tap cannot go higher than a full jump."
	case j.FallTime > 0 && j.FallTime < shortestFall:
		e["jump.fall_time"] = shortestFall.String()
		if was.Jump.FallTime == shortestFall { // or the arrow keys could never reach 0
			e["jump.fall_time"] = "0"
		}
		note = "Fall time is 0, or at least 10 ms."
	}

	if d.edits == nil {
		d.edits = edits{}
	}
	maps.Copy(d.edits, e)
	d.lastKey, d.pushed = key, pushed
	d.edited.Store(true)
	return note, nil
}
