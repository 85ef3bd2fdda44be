// Package watch tells when files have been saved.
package watch

import (
	"fmt"
	"io"
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"
)

// settle is how long the files must be quiet. One save is several events,
// and the file may be empty or missing between them.
const settle = 50 * time.Millisecond

type watcher struct {
	*fsnotify.Watcher
	done chan struct{}
}

// Files calls changed, from one goroutine of its own, after any of the paths is
// written, replaced or removed. No call is made once Close has returned.
func Files(paths []string, changed func()) (io.Closer, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("cannot watch files: %w", err)
	}
	names := map[string]bool{}
	for _, path := range paths {
		// Editors save by renaming a new file into place, so watch the folder,
		// and the target's folder too if the file is a link.
		for _, name := range aliases(path) {
			names[name] = true
			if err := events.Add(filepath.Dir(name)); err != nil {
				events.Close()
				return nil, fmt.Errorf("cannot watch %s: %w", path, err)
			}
		}
	}
	w := watcher{events, make(chan struct{})}
	go w.run(names, changed)
	return w, nil
}

// aliases returns path, and its target if it is a link, each in its real folder.
func aliases(path string) []string {
	path, _ = filepath.Abs(path)
	if dir, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
		path = filepath.Join(dir, filepath.Base(path))
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return []string{path, target}
	}
	return []string{path}
}

func (w watcher) run(names map[string]bool, changed func()) {
	defer close(w.done)
	var quiet <-chan time.Time
	for {
		select {
		case event, open := <-w.Events:
			if !open {
				return
			}
			if names[filepath.Clean(event.Name)] && event.Op != fsnotify.Chmod {
				quiet = time.After(settle)
			}
		case err := <-w.Errors:
			if err != nil {
				quiet = time.After(settle) // events were lost, so look anyway
			}
		case <-quiet:
			changed()
		}
	}
}

func (w watcher) Close() error {
	err := w.Watcher.Close()
	<-w.done
	return err
}
