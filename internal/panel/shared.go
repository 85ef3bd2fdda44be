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

// onto is [edits.over] for a tuning that the edits were not made on. If the two
// heights cross, the one not edited gives way, and is among the edits returned.
func (e edits) onto(t coyote.Tuning) (coyote.Tuning, edits) {
	t, _ = e.over(t) // each was checked on its way in
	if t.Jump.MinHeight <= t.Jump.Height {
		return t, e
	}
	e = maps.Clone(e)
	if e["jump.height"] == "" {
		t.Jump.Height, e["jump.height"] = t.Jump.MinHeight, fmt.Sprint(t.Jump.MinHeight)
	} else {
		t.Jump.MinHeight, e["jump.min_height"] = t.Jump.Height, fmt.Sprint(t.Jump.Height)
	}
	return t, e
}

func (s *sharedTuning) show(t *coyote.Tuning, rulesOnly bool) {
	if s.delivered && *t == s.shown {
		return
	}
	s.shown = *t
	if s.delivered = s.mu.TryLock(); !s.delivered {
		return
	}
	if !s.state.ready {
		s.state.start = *t
	}
	s.state.tuning, s.state.ready, s.state.rulesOnly = *t, true, rulesOnly
	s.mu.Unlock()
}

func (s *sharedTuning) take() (coyote.Tuning, bool) {
	if !s.mu.TryLock() {
		return coyote.Tuning{}, false
	}
	defer s.mu.Unlock()
	s.state.tuning = s.shown
	s.shown = s.merged()
	s.state.tuning, s.edits = s.shown, nil
	s.tookReset, s.reset = s.tookReset || s.reset, false
	s.edited.Store(false)
	return s.shown, true
}

// merged is the game's tuning with the edits that it has yet to take.
func (s *sharedTuning) merged() coyote.Tuning {
	t, _ := s.edits.over(s.state.tuning) // each was checked on its way in
	t.Jump.MinHeight = min(t.Jump.MinHeight, t.Jump.Height)
	return t
}

func (s *sharedTuning) view() state {
	s.mu.Lock()
	defer s.mu.Unlock()
	view := s.state
	view.tuning = s.merged()
	return view
}

// replace changes every setting that the game has.
func (s *sharedTuning) replace(t coyote.Tuning, reset bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.edits, s.lastKey = s.state.editsTo(t), ""
	s.reset = s.reset || reset
	s.edited.Store(true)
}

// restore makes earlier edits again, under any that the game has yet to take.
func (s *sharedTuning) restore(e edits) {
	if len(e) == 0 {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.Copy(e, s.edits)
	s.edits = e
	s.edited.Store(true)
}

// set changes one setting. Where another stands in its way, that one gives
// way, so a slider never sticks; the note says so. It returns both edits.
func (s *sharedTuning) set(key, text string) (made edits, note string, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	e, was := edits{key: text}, s.merged()
	// Once the two heights have parted, the game has chosen another value itself.
	if key == s.lastKey && was.Jump.MinHeight == was.Jump.Height {
		maps.Copy(e, s.pushed)
	}
	t, err := e.over(was)
	if err != nil {
		return nil, "", err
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

	if s.edits == nil {
		s.edits = edits{}
	}
	maps.Copy(s.edits, e)
	s.lastKey, s.pushed = key, pushed
	s.edited.Store(true)
	return e, note, nil
}
