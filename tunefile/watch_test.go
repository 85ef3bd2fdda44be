package tunefile

import (
	"errors"
	"testing"

	"github.com/coyote/coyote"
)

// The loads are handed straight to the watcher: from outside, a save that
// changes nothing cannot be told from one that has not been noticed yet.
func TestPollReportsOnlyALoadThatBringsSomethingNew(t *testing.T) {
	first, taller := coyote.DefaultTuning(), coyote.DefaultTuning()
	taller.Jump.Height++
	w := Watcher{good: first}
	for _, step := range []struct {
		name    string
		load    reload
		changed bool
	}{
		{"the first load", reload{tuning: first}, true},
		{"a new comment", reload{tuning: first}, false},
		{"a new value", reload{tuning: taller}, true},
		{"a mistake", reload{err: errors.New("not TOML")}, false},
		{"the mistake undone", reload{tuning: taller}, true},
	} {
		w.news.Store(&step.load)
		if _, changed, _ := w.Poll(); changed != step.changed {
			t.Errorf("%s: changed is %v", step.name, changed)
		}
	}
}
