// Package tunefile keeps a [coyote.Tuning] in a TOML file that a designer can
// edit, also while the game runs.
//
//	version = 1
//	preset = "tight"  # where the other settings come from; "default" if left out
//
//	[jump]
//	height = 64
//	coyote = "100ms"  # or "0.1s"
//
// The keys are those of [coyote.Fields]. A file may be up to 64 KiB.
package tunefile

import (
	"bytes"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/internal/tunetext"
)

// Load reads a tuning file. An error gives the line, the value and the remedy.
// What the file leaves out comes from its preset, at the size for 16 px tiles.
func Load(path string) (coyote.Tuning, error) {
	return tunetext.Load(coyote.DefaultTuning(), path)
}

// Parse is [Load] for text, such as an embedded file. The name is for errors.
func Parse(name string, text []byte) (coyote.Tuning, error) {
	return tunetext.Parse(coyote.DefaultTuning(), name, text)
}

// Format returns a whole tuning file, with a comment on each setting.
func Format(t coyote.Tuning) []byte { return tunetext.TOML(t) }

// Save writes t to a file atomically: a reader sees the old file or the new.
// An existing file keeps its comments, order and preset, and only the settings
// that differ are written. One that does not load is left alone, with an error.
func Save(path string, t coyote.Tuning) error {
	if err := t.Validate(); err != nil {
		return err
	}
	return tunetext.Update(path, func(text []byte) ([]byte, error) {
		if len(bytes.TrimSpace(text)) == 0 {
			return Format(t), nil
		}
		return tunetext.Rewrite(path, text, t)
	})
}
