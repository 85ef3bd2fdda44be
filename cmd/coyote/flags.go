package main

import (
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/internal/source"
	"github.com/coyote/coyote/internal/tunetext"
	"github.com/coyote/coyote/level"
)

const (
	minHz, maxHz = 10, 1000
	maxTicks     = 10_000_000
)

// tuningFlags are shared by every command that simulates.
type tuningFlags struct {
	Preset string   `default:"default" placeholder:"NAME" help:"Start from this tuning: ${presets}."`
	Tuning string   `placeholder:"FILE" help:"Then apply this tuning file."`
	Set    []string `sep:"none" placeholder:"KEY=VALUE" help:"Then change one value, such as jump.coyote=80ms. Repeatable."`
}

func (f tuningFlags) tuning() (coyote.Tuning, error) {
	tuning, err := coyote.Preset(f.Preset)
	if err != nil {
		return tuning, fmt.Errorf("--preset: %w", err)
	}
	if f.Tuning != "" {
		tuning, err = tunetext.Load(tuning, f.Tuning)
		if errors.Is(err, fs.ErrNotExist) {
			return tuning, fmt.Errorf("there is no tuning file %s; `coyote tuning` prints one to start from", f.Tuning)
		} else if err != nil {
			return tuning, err
		}
	}
	for _, setting := range f.Set {
		key, value, ok := strings.Cut(setting, "=")
		if !ok {
			return tuning, fmt.Errorf("--set: %q has no value; write KEY=VALUE, such as jump.coyote=80ms", setting)
		}
		if err := tuning.Set(strings.TrimSpace(key), strings.TrimSpace(value)); err != nil {
			return tuning, fmt.Errorf("--set %s: %w", setting, err)
		}
	}
	// Only at the end, since one value's range can depend on another.
	return tuning, tuning.Validate()
}

// levelArgument is shared by every command that takes a level.
type levelArgument struct {
	Level string `arg:"" optional:"" help:"A level file. Without one, the built-in course."`
}

func (a levelArgument) load() (*level.Level, error) {
	loaded, err := source.Read(a.Level)
	return loaded.Level, err
}

// tickRate is a number of ticks a second.
type tickRate int

func (r *tickRate) UnmarshalText(text []byte) error { return parseWhole(r, text, minHz, maxHz) }

// tickCount is the length of a run.
type tickCount int

func (c *tickCount) UnmarshalText(text []byte) error { return parseWhole(c, text, 1, maxTicks) }

func parseWhole[T ~int](into *T, text []byte, lowest, highest int) error {
	n, err := strconv.Atoi(string(text))
	if err != nil || n < lowest || n > highest {
		return fmt.Errorf("cannot be %q; use a whole number from %d to %d", text, lowest, highest)
	}
	*into = T(n)
	return nil
}
