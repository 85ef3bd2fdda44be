// Package watch tells when files have been saved.
package watch

import (
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// settle is how long the files must be quiet. One save is several events,
	// and the file may be empty or missing between them.
	settle = 50 * time.Millisecond

	// recheck is how often the paths are followed again. A watch ends with its
	// folder, and no event tells of a new folder or of a link further up.
	recheck = 250 * time.Millisecond
)

type watcher struct {
	*fsnotify.Watcher
	paths []string
	done  chan struct{}

	names   map[string]bool        // in lower case, since Windows and macOS ignore it
	folders map[string]fs.FileInfo // as each was when its watch began
}

// Files calls changed, from one goroutine of its own, after any of the paths is
// written, replaced or removed, or comes to lead to another file. Their folders
// must exist at first. No call is made once Close has returned.
func Files(paths []string, changed func()) (io.Closer, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("cannot watch files: %w", err)
	}
	w := &watcher{Watcher: events, done: make(chan struct{}), folders: map[string]fs.FileInfo{}}
	for _, path := range paths {
		absolute, _ := filepath.Abs(path) // now, since the game may change its folder
		w.paths = append(w.paths, absolute)
	}
	if _, err := w.follow(); err != nil {
		events.Close()
		return nil, err
	}
	go w.run(changed)
	return w, nil
}

// follow watches wherever the paths lead now, and reports whether that is somewhere new.
func (w *watcher) follow() (moved bool, failed error) {
	names, watched := map[string]bool{}, w.WatchList()
	for _, path := range w.paths {
		// Editors save by renaming a new file into place, so watch the folder,
		// and the target's folder too if the file is a link.
		for _, name := range aliases(path) {
			names[strings.ToLower(name)] = true
			folder := filepath.Dir(name)
			info, _ := os.Stat(folder)
			if slices.Contains(watched, folder) && os.SameFile(info, w.folders[folder]) {
				continue
			}
			_ = w.Remove(folder) // there may be no old watch
			if err := w.Add(folder); err != nil {
				failed = fmt.Errorf("cannot watch %s: %w", path, err)
				continue
			}
			w.folders[folder], watched, moved = info, append(watched, folder), true
		}
	}
	moved = moved || !maps.Equal(names, w.names)
	w.names = names
	return moved, failed
}

// aliases returns path, and its target if it is a link, each in its real folder.
func aliases(path string) []string {
	if dir, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
		path = filepath.Join(dir, filepath.Base(path))
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return []string{path, target}
	}
	return []string{path}
}

func (w *watcher) run(changed func()) {
	defer close(w.done)
	var quiet <-chan time.Time
	for again := time.Tick(recheck); ; {
		select {
		case event, open := <-w.Events:
			if !open {
				return
			}
			if w.names[strings.ToLower(filepath.Clean(event.Name))] && event.Op != fsnotify.Chmod {
				quiet = time.After(settle)
			}
		case err := <-w.Errors:
			if err != nil {
				quiet = time.After(settle) // events were lost, so look anyway
			}
		case <-again:
			if moved, _ := w.follow(); moved { // a folder that is missing is tried again next time
				quiet = time.After(settle)
			}
		case <-quiet:
			_, _ = w.follow() // or a link just changed would be reported twice
			changed()
		}
	}
}

func (w *watcher) Close() error {
	err := w.Watcher.Close()
	<-w.done
	return err
}
