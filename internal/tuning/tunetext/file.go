package tunetext

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/internal/files/safefile"
)

// Load is [Parse] for a file.
func Load(base coyote.Tuning, path string, scale float64) (coyote.Tuning, error) {
	text, err := read(path)
	if err != nil {
		return coyote.Tuning{}, err
	}
	return Parse(base, path, text, scale)
}

// Update replaces a tuning file, atomically, with what change makes of its text.
// A missing file has no text.
func Update(path string, change func(text []byte) ([]byte, error)) error {
	text, err := read(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	// The walls of a text level read as comments, and so may any other file's lines.
	if d, err := scan(path, text); err == nil && len(d.entries) == 0 && len(bytes.TrimSpace(d.text)) > 0 && !strings.EqualFold(filepath.Ext(path), ".toml") {
		return fmt.Errorf("not saved, so as to lose nothing: %s has text but no settings, so it may not be a tuning file; name one such as hero.toml", path)
	}
	if text, err = change(text); err != nil {
		return fmt.Errorf("not saved, so as to lose nothing: %w", err)
	}
	return safefile.Write(path, text)
}

func read(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, MaxBytes+1)) // one byte more shows that it is too large
}
