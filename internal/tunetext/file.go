package tunetext

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/moby/sys/atomicwriter"

	"github.com/coyote/coyote"
)

// Load is [Parse] for a file.
func Load(base coyote.Tuning, path string, scale float64) (coyote.Tuning, error) {
	text, err := read(path)
	if err != nil {
		return coyote.Tuning{}, err
	}
	return Parse(base, path, text, scale)
}

// Update replaces a file, atomically, with what change makes of its text.
// A missing file has no text.
func Update(path string, change func(text []byte) ([]byte, error)) error {
	text, err := read(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if text, err = change(text); err != nil {
		return fmt.Errorf("not saved, so as to lose nothing: %w", err)
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	mode := fs.FileMode(0o644)
	if info, err := os.Stat(path); err == nil {
		mode = info.Mode().Perm()
	}
	if err := atomicwriter.WriteFile(path, text, mode); err != nil {
		return fmt.Errorf("cannot save %s: %w", path, err)
	}
	return nil
}

func read(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, MaxBytes+1)) // one byte more shows that it is too large
}
