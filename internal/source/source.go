// Package source reads what the playground plays, and remembers which files
// it came from: to watch them, or to carry them to a browser.
package source

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"testing/fstest"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/internal/course"
	"github.com/coyote/coyote/level"
)

// Setup is all that the playground needs to start in a browser.
type Setup struct {
	Level  Bundle
	Tuning coyote.Tuning
	Preset string // the preset that Tuning started from
	Hz     int
	Log    bool // print each press to the console
}

// Bundle is a level and every file that it refers to. Names are relative to
// the level's folder, so a published bundle does not tell where that is. The
// zero Bundle is the built-in course.
type Bundle struct {
	Name  string
	Files map[string][]byte
}

// Load returns a fresh copy of the level.
func (b Bundle) Load() (*level.Level, error) {
	if b.Name == "" {
		return course.Load()
	}
	return level.Load(b, b.Name)
}

// Open makes a Bundle an [fs.FS] whose names may start with "..", as a map's
// path to its tileset often does.
func (b Bundle) Open(name string) (fs.File, error) {
	data, ok := b.Files[path.Clean(name)]
	if !ok {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	base := path.Base(name)
	return fstest.MapFS{base: {Data: data}}.Open(base)
}

// Title names the level in a window or a tab.
func (b Bundle) Title() string {
	if b.Name == "" {
		return "Coyote"
	}
	return "Coyote: " + b.Name
}

// Signs returns the signs that stand in the level.
func (b Bundle) Signs() []course.Sign {
	if b.Name == "" {
		return course.Signs
	}
	return nil
}

// Loaded is a level read from disk.
type Loaded struct {
	Level  *level.Level
	Bundle Bundle
	// Paths lists every file that was asked for. It is set even when reading
	// fails, since saving one of them may mend the level.
	Paths []string
}

// Read loads the level at name, or the built-in course if name is empty.
func Read(name string) (Loaded, error) {
	if name == "" {
		lvl, err := course.Load()
		return Loaded{Level: lvl}, err
	}
	return ReadWith(level.Load, name)
}

// ReadWith is [Read] for the level format that load understands.
func ReadWith(load func(fs.FS, string) (*level.Level, error), name string) (Loaded, error) {
	opened := recorder{}
	lvl, err := load(opened, filepath.ToSlash(name))
	loaded := Loaded{Level: lvl, Paths: slices.Sorted(maps.Keys(opened))}
	if cannotRead, ok := errors.AsType[*fs.PathError](err); ok && filepath.Clean(cannotRead.Path) == filepath.Clean(name) {
		return loaded, fmt.Errorf("cannot read level %s: %w; name a level file, or none for the built-in course", name, cannotRead.Err)
	}
	if err != nil {
		return loaded, err
	}

	loaded.Bundle = Bundle{Name: filepath.Base(name), Files: map[string][]byte{}}
	for file, data := range opened {
		if data == nil {
			continue
		}
		if relative, err := filepath.Rel(filepath.Dir(name), file); err == nil {
			file = relative
		}
		loaded.Bundle.Files[filepath.ToSlash(file)] = data.Bytes()
	}
	return loaded, nil
}

// recorder opens any path on disk and keeps what is read from it. A file that
// would not open is kept as nil.
type recorder map[string]*bytes.Buffer

func (r recorder) Open(name string) (fs.File, error) {
	key := filepath.Clean(name)
	file, err := os.Open(name)
	if err != nil {
		r[key] = nil
		return nil, err
	}
	r[key] = new(bytes.Buffer)
	return recording{file, r[key]}, nil
}

type recording struct {
	fs.File
	kept *bytes.Buffer
}

func (r recording) Read(p []byte) (int, error) {
	n, err := r.File.Read(p)
	r.kept.Write(p[:n])
	return n, err
}
