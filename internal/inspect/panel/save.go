package panel

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"strings"
	"sync"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/internal/tuning/tunetext"
)

// tuningFile is the file that Save writes, and the page's changes that it
// lacks. They are kept apart from the game's tuning, which may be a passing
// one, such as for ice. Only viewers use it, so the game never waits for a disk.
type tuningFile struct {
	path  string // empty if there is none
	scale float64

	mu       sync.Mutex
	unsaved  edits
	before   coyote.Tuning // what the file gave when the unsaved changes began
	compared coyote.Tuning // the game's tuning when it was last compared with the file
}

var errNothingToSave = errors.New("nothing to save")

func (f *tuningFile) defaults() coyote.Tuning { return defaultTuning.Scale(f.scale) }

func (f *tuningFile) load() (coyote.Tuning, error) {
	return tunetext.Load(f.defaults(), f.path, f.scale)
}

// remember notes changes made on the page.
func (f *tuningFile) remember(e edits) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.path == "" {
		return
	}
	if len(f.unsaved) == 0 {
		f.unsaved = edits{}
		f.before, _ = f.load() // Save reports a file that does not load
	}
	maps.Copy(f.unsaved, e)
}

// rememberReset notes a Reset. A setting that it does not move, and that the
// page never moved, is no change.
func (f *tuningFile) rememberReset(s state) {
	e, shown := s.editsTo(s.start), s.editsTo(s.tuning)
	f.mu.Lock()
	maps.DeleteFunc(e, func(key, text string) bool { return text == shown[key] && f.unsaved[key] == "" })
	f.mu.Unlock()
	f.remember(e)
}

// followReload returns the unsaved changes that the game dropped by loading the
// file again. A setting edited in the file is the newer wish, and is forgotten here.
func (f *tuningFile) followReload(s state) (dropped edits) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.unsaved) == 0 || s.tuning == f.compared {
		return nil
	}
	f.compared = s.tuning
	now, err := f.load()
	if err != nil || now == f.before {
		return nil
	}
	inGame, inFile, before := s.editsTo(s.tuning), s.editsTo(now), s.editsTo(f.before)
	maps.DeleteFunc(f.unsaved, func(key, _ string) bool { return inFile[key] != before[key] && inFile[key] == inGame[key] })
	if !maps.Equal(inGame, inFile) {
		return nil
	}
	f.before = now
	return maps.Clone(f.unsaved)
}

// save writes the page's changes into the file as it is now, and says what it wrote.
func (f *tuningFile) save(s state) (report string, err error) {
	if f.path == "" {
		return "", errors.New("the game named no tuning file; download the tuning instead")
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	var written string
	err = tunetext.Update(f.path, func(text []byte) ([]byte, error) {
		if len(bytes.TrimSpace(text)) == 0 {
			t, _ := f.unsaved.onto(s.start)
			written = "a new tuning"
			return tunetext.TOMLOf(t, s.has), nil
		}
		t, keys, err := f.changesTo(text, s.start)
		if err != nil {
			return nil, err
		}
		if len(keys) == 0 {
			return nil, errNothingToSave
		}
		written = summary(s, t, keys)
		if !s.rulesOnly {
			return tunetext.EditScaled(f.path, text, t, f.scale, keys...)
		}
		return tunetext.Edit(f.path, text, t, keys...)
	})
	name := filepath.Base(f.path)
	switch {
	case errors.Is(err, errNothingToSave):
		report = "Nothing to save: " + name + " has every change made on this page."
	case err != nil:
		return "", err
	default:
		report = "Saved to " + name + ": " + written + "."
	}
	f.unsaved = nil
	return report, nil
}

// changesTo returns a file's tuning with the unsaved changes, and the keys to
// write. What a file leaves out may come from the defaults or from the game's
// start, so a key is passed over only if both give the page's value.
func (f *tuningFile) changesTo(text []byte, start coyote.Tuning) (t coyote.Tuning, keys []string, err error) {
	overDefaults, err := tunetext.Parse(f.defaults(), f.path, text, f.scale)
	if err != nil {
		return t, nil, err
	}
	overStart, err := tunetext.Parse(start, f.path, text, f.scale)
	if err != nil {
		overStart = overDefaults // the game cannot be reading it over its start
	}
	t, changes := f.unsaved.onto(overStart)
	for _, field := range fields {
		v := field.Value(t)
		if changes[field.Key] != "" && (v != field.Value(overDefaults) || v != field.Value(overStart)) {
			keys = append(keys, field.Key)
		}
	}
	return t, keys, nil
}

// summary lists a few settings with their values, or counts many.
func summary(s state, t coyote.Tuning, keys []string) string {
	const mostListed = 3
	if len(keys) > mostListed {
		return fmt.Sprint(len(keys), " settings")
	}
	texts := s.editsTo(t)
	var parts []string
	for _, key := range keys {
		parts = append(parts, key+" = "+texts[key])
	}
	return strings.Join(parts, ", ")
}
