// Package source reads what the playground plays, and remembers which files
// it came from: to watch them, or to carry them to a browser.
package source

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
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
	Preset string  // the preset that Tuning started from
	Scale  float64 // by which presets fit the level
	Hz     int
	Log    bool // print each press to the console
}

// Bundle is a level and every file that it refers to. Names are relative to
// the level's folder, so a published bundle does not tell where that is. The
// zero Bundle is the built-in course.
type Bundle struct {
	Name    string
	Files   map[string][]byte
	Options level.Options
}

// Load returns a fresh copy of the level.
func (b Bundle) Load() (*level.Level, error) {
	if b.Name == "" {
		return course.Load()
	}
	return b.Options.Load(b, b.Name)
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
func Read(name string, options level.Options) (Loaded, error) {
	if name == "" {
		lvl, err := course.Load()
		return Loaded{Level: lvl}, err
	}
	// Reading from the level's folder asks for the very names that a Bundle is asked for.
	opened := recorder{filepath.Dir(name), map[string]*bytes.Buffer{}}
	bundle := Bundle{Name: filepath.Base(name), Files: map[string][]byte{}, Options: options}
	lvl, err := options.Load(opened, bundle.Name)

	var paths []string
	for file, data := range opened.files {
		if paths = append(paths, opened.onDisk(file)); data != nil {
			bundle.Files[file] = data.Bytes()
		}
	}
	slices.Sort(paths)
	if err != nil {
		return Loaded{Paths: paths}, asTyped(name, options, err)
	}
	return Loaded{Level: lvl, Bundle: bundle, Paths: paths}, nil
}

// asTyped words an error with paths that start where the user is, by meeting it again from there.
func asTyped(name string, options level.Options, err error) error {
	if _, again := options.Load(recorder{"", map[string]*bytes.Buffer{}}, filepath.ToSlash(name)); again != nil {
		err = again
	}
	if cannotRead, ok := errors.AsType[*fs.PathError](err); ok && filepath.Clean(cannotRead.Path) == filepath.Clean(name) {
		return fmt.Errorf("cannot read level %s: %w; name a level file, or none for the built-in course", name, cannotRead.Err)
	}
	return err
}

// recorder opens any path from a folder and keeps what is read from it. A file
// that would not open is kept as nil.
type recorder struct {
	folder string
	files  map[string]*bytes.Buffer
}

func (r recorder) onDisk(name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(r.folder, name)
}

func (r recorder) Open(name string) (fs.File, error) {
	key := path.Clean(name)
	file, err := os.Open(r.onDisk(name))
	if err != nil {
		r.files[key] = nil
		return nil, err
	}
	r.files[key] = new(bytes.Buffer)
	return recording{file, r.files[key]}, nil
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
