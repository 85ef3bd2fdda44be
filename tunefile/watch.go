package tunefile

import (
	"io"
	"sync/atomic"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/internal/watch"
)

// Watcher follows a tuning file as it is saved.
type Watcher struct {
	files io.Closer
	news  atomic.Pointer[reload] // nil once it has been polled
	good  coyote.Tuning
}

type reload struct {
	tuning coyote.Tuning
	err    error
}

// Watch loads a tuning file, and loads it again in the background whenever it
// is saved, in place or by renaming. The file must load now.
func Watch(path string) (*Watcher, error) {
	w := new(Watcher)
	load := func() *reload {
		t, err := Load(path)
		return &reload{t, err}
	}
	// Watch first and load second, so that no save falls between the two.
	var err error
	if w.files, err = watch.Files([]string{path}, func() { w.news.Store(load()) }); err != nil {
		return nil, err
	}
	first := load()
	if first.err != nil {
		w.Close()
		return nil, first.err
	}
	w.good = first.tuning
	w.news.CompareAndSwap(nil, first)
	return w, nil
}

// Poll returns the last good tuning, and whether it is newly loaded, as it is
// on the first call. After a save that does not load, err says why, once.
// Poll never waits or allocates: call it every tick, from one goroutine.
func (w *Watcher) Poll() (t coyote.Tuning, changed bool, err error) {
	news := w.news.Swap(nil)
	if news == nil {
		return w.good, false, nil
	}
	if news.err == nil {
		w.good = news.tuning
	}
	return w.good, news.err == nil, news.err
}

// Close stops watching.
func (w *Watcher) Close() error { return w.files.Close() }
