package main

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/internal/report"
	"github.com/coyote/coyote/internal/tunetext"
)

// saveWindows leaves alone a window that has no recommendation.
func saveWindows(path string, r *report.Report, stderr io.Writer) error {
	tuning := coyote.DefaultTuning()
	var keys, saved []string
	set := func(key string, window *time.Duration, advice *report.Advice) {
		if advice != nil {
			*window, keys, saved = advice.Window, append(keys, key), append(saved, fmt.Sprintf("%s = %v", key, advice.Window))
		}
	}
	set("jump.coyote", &tuning.Jump.Coyote, r.Coyote.Advice)
	set("jump.buffer", &tuning.Jump.Buffer, r.Buffer.Advice)
	if len(keys) == 0 {
		return errors.New("--save: nothing is saved, since there are too few presses to recommend a window; record more play")
	}
	err := tunetext.Update(path, func(text []byte) ([]byte, error) {
		if len(text) == 0 {
			text = []byte("version = 1\n")
		}
		return tunetext.Edit(path, text, tuning, keys...)
	})
	if err != nil {
		return fmt.Errorf("--save: %w", err)
	}
	fmt.Fprintf(stderr, "coyote: saved %s in %s\n", strings.Join(saved, " and "), path)
	return nil
}
