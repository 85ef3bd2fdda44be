package tunefile

import (
	"errors"
	"io"
	"io/fs"
	"sync/atomic"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/internal/files/watch"
)

// Watcher follows a tuning file as it is saved.
type Watcher struct {
	files  io.Closer
	news   atomic.Pointer[reload] // nil once it has been polled
	good   coyote.Tuning
	loaded bool // the last news was good
}

type reload struct {
	tuning coyote.Tuning
	err    error
}

// Watch loads a tuning file, and loads it again in the background whenever it
// is saved, in place or by renaming. If the file exists, it must load now.
// Until it does, the tuning is the default, and the first Poll says why.
func Watch(path string) (*Watcher, error) { return Options{}.Watch(path) }

// Watch is the package's [Watch] with these options.
func (o Options) Watch(path string) (*Watcher, error) {
	w := &Watcher{good: o.base()}
	load := func() *reload {
		t, err := o.Load(path)
		return &reload{t, err}
	}
	// Watch first and load second, so that no save falls between the two.
	var err error
	if w.files, err = watch.Files([]string{path}, func() { w.news.Store(load()) }); err != nil {
		return nil, err
	}
	first := load()
	if first.err == nil {
		w.good = first.tuning
	} else if !errors.Is(first.err, fs.ErrNotExist) {
		w.Close()
		return nil, first.err
	}
	w.news.CompareAndSwap(nil, first)
	return w, nil
}

// Poll returns the last good tuning, and whether it is new. It is new on the
// first call if the file exists, after a save that changes a value, and after
// one that mends an error. A new comment alone changes nothing.
// After a save that does not load, err says why, once.
// Poll never waits or allocates: call it every tick, from one goroutine.
func (w *Watcher) Poll() (t coyote.Tuning, changed bool, err error) {
	news := w.news.Swap(nil)
	if news == nil {
		return w.good, false, nil
	}
	if news.err != nil {
		w.loaded = false
		return w.good, false, news.err
	}
	changed = !w.loaded || news.tuning != w.good
	w.good, w.loaded = news.tuning, true
	return w.good, changed, nil
}

// Close stops watching.
func (w *Watcher) Close() error { return w.files.Close() }
