package main

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/alecthomas/kong"

	"github.com/coyote/coyote/internal/course"
	"github.com/coyote/coyote/internal/playground"
)

type playCommand struct {
	levelArgument
	Hz  tickRate `default:"60" help:"Ticks a second."`
	Log bool     `help:"Print what became of each press."`
	tuningFlags
}

func (c *playCommand) Run(ctx *kong.Context) error {
	tuning, err := c.tuning()
	if err != nil {
		return err
	}
	lvl, err := c.load()
	if err != nil {
		return err
	}

	config := playground.Config{Level: lvl, Title: "Coyote", Tuning: tuning, Preset: c.Preset, Hz: int(c.Hz)}
	if c.Level == "" {
		config.Signs = course.Signs
	} else {
		config.Title += ": " + filepath.Base(c.Level)
	}
	if c.Log {
		config.Log = ctx.Stdout
	}

	err = playground.Run(config)
	if errors.Is(err, playground.ErrNoDisplay) {
		return fmt.Errorf("%w\nRun `coyote sim` to see the jump without a window", err)
	}
	return err
}
