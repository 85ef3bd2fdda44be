package main

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/internal/analysis/report"
	"github.com/coyote/coyote/internal/tuning/tunetext"
)

// saveWindows sets the advised windows in a tuning file. It leaves alone
// a window that has no advice, and one that the file already has as long.
func saveWindows(path string, r *report.Report, stderr io.Writer) error {
	if r.Coyote.Advice == nil && r.Buffer.Advice == nil {
		return errors.New("--save: nothing is saved, since there are too few presses to recommend a window; record more play")
	}
	var saved, kept []string
	err := tunetext.Update(path, func(text []byte) ([]byte, error) {
		if len(text) == 0 {
			text = []byte("version = 1\n")
		}
		tuning, err := windowsIn(path, text)
		if err != nil {
			return nil, err
		}
		var keys []string
		set := func(key string, window *time.Duration, side *report.Side) {
			switch advised, ok := side.Advised(); {
			case side.Advice == nil:
			case !ok:
				kept = append(kept, key+" as it is")
			case advised <= *window:
				kept = append(kept, fmt.Sprintf("%s = %v", key, *window))
			default:
				*window, keys, saved = advised, append(keys, key), append(saved, fmt.Sprintf("%s = %v", key, advised))
			}
		}
		set("jump.coyote", &tuning.Jump.Coyote, &r.Coyote)
		set("jump.buffer", &tuning.Jump.Buffer, &r.Buffer)
		if len(keys) == 0 {
			return text, nil
		}
		return tunetext.Edit(path, text, tuning, keys...)
	})
	if err != nil {
		return fmt.Errorf("--save: %w", err)
	}
	if len(saved) > 0 {
		fmt.Fprintf(stderr, "coyote: saved %s in %s\n", strings.Join(saved, " and "), path)
	}
	if len(kept) > 0 {
		fmt.Fprintf(stderr, "coyote: kept %s in %s, since --save never shortens a window\n", strings.Join(kept, " and "), path)
	}
	return nil
}

// windowsIn reads a tuning file. A window that neither a key nor a preset sets is zero.
func windowsIn(path string, text []byte) (coyote.Tuning, error) {
	base := coyote.DefaultTuning()
	base.Jump.Coyote, base.Jump.Buffer = 0, 0
	// Parse refuses a file that has only comments, so this copy is given some other setting.
	text, err := tunetext.Edit(path, text, base, "wall.coyote")
	if err != nil {
		return base, err
	}
	return tunetext.Parse(base, path, text, 1)
}
