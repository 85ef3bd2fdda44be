package panel

import (
	"fmt"
	"maps"
	"sync"
	"sync/atomic"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/internal/tuning/tunetext"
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

// onto makes edits that were checked on their way in. A setting that conflicts
// with them gives way, and is among the edits returned.
func (e edits) onto(t coyote.Tuning) (coyote.Tuning, edits) {
	t, _ = e.over(t)
	t, moved := tunetext.Resolve(t, func(key string) bool { return e[key] != "" })
	if len(moved) > 0 {
		all := edits{}
		maps.Copy(all, e)
		for _, key := range moved {
			all[key] = tunetext.Text(t, key)
		}
		return t, all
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
	t, _ = tunetext.Resolve(t, func(string) bool { return false })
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
	for other, before := range s.pushed {
		// Once the two have parted, the game has chosen another value itself.
		if key == s.lastKey && tunetext.Text(was, other) == tunetext.Text(was, key) {
			e[other] = before
		}
	}
	asked, err := e.over(was)
	if err != nil {
		return nil, "", err
	}

	pushed := edits{}
	t, moved := tunetext.Resolve(asked, func(edited string) bool { return edited == key })
	for _, other := range moved {
		e[other] = tunetext.Text(t, other)
		if other != key {
			pushed[other], note = tunetext.Text(asked, other), fmt.Sprintf("%s moved too: %s does not allow its old value.", other, key)
			continue
		}
		if note = fmt.Sprintf("%s is 0, or at least %s.", key, e[key]); e[key] == tunetext.Text(was, key) {
			e[key] = "0" // or the arrow keys could never cross the gap
		}
	}

	if s.edits == nil {
		s.edits = edits{}
	}
	maps.Copy(s.edits, e)
	s.lastKey, s.pushed = key, pushed
	s.edited.Store(true)
	return e, note, nil
}
