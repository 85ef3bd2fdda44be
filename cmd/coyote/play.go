package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/alecthomas/kong"

	"github.com/coyote/coyote/internal/panel"
	"github.com/coyote/coyote/internal/panel/serve"
	"github.com/coyote/coyote/internal/playground"
	"github.com/coyote/coyote/internal/source"
)

type playCommand struct {
	levelArgument
	Hz      tickRate `default:"60" help:"Ticks a second."`
	Log     bool     `help:"Print what became of each press."`
	Inspect bool     `help:"Serve the inspector for the window, to tune it from a browser."`
	Web     bool     `help:"Play in a browser, with the inspector beside the game."`
	Addr    string   `default:"127.0.0.1:0" placeholder:"HOST:PORT" help:"Where --web and --inspect listen. Without it, a free port on this machine only."`
	Export  *string  `placeholder:"DIR" help:"Write the browser playground to a folder, for any web host."`
	tuningFlags
}

func (c *playCommand) Run(ctx *kong.Context) error {
	// A bad file is reported before anything slow begins.
	setup, loaded, err := c.read()
	if err != nil {
		return err
	}
	switch {
	case c.Export != nil:
		return untilInterrupted(func(stop context.Context) error { return c.export(stop, ctx.Stdout, ctx.Stderr) })
	case !c.Web && playground.HasDisplay():
		return c.window(setup, loaded, ctx.Stdout, ctx.Stderr)
	case !c.Web:
		fmt.Fprintln(ctx.Stderr, "There is no display, so the playground will run in a browser. `coyote sim` needs neither.")
	}
	return untilInterrupted(func(stop context.Context) error { return c.serve(stop, ctx.Stdout, ctx.Stderr) })
}

// Validate is called by the parser.
func (c *playCommand) Validate() error {
	if c.Export != nil && *c.Export == "" {
		return errors.New("--export is empty; name a folder to write to")
	}
	return nil
}

// read loads the tuning and the level as they are on disk.
func (c *playCommand) read() (source.Setup, source.Loaded, error) {
	tuning, err := c.tuning()
	if err != nil {
		return source.Setup{}, source.Loaded{}, err
	}
	loaded, err := source.Read(c.Level)
	return source.Setup{Level: loaded.Bundle, Tuning: tuning, Preset: c.Preset, Hz: int(c.Hz), Log: c.Log}, loaded, err
}

func (c *playCommand) window(setup source.Setup, loaded source.Loaded, stdout, stderr io.Writer) error {
	config := playground.Config{
		Level: loaded.Level, Signs: setup.Level.Signs(), Title: setup.Level.Title(),
		Tuning: setup.Tuning, Preset: setup.Preset, Hz: setup.Hz,
	}
	if c.Log {
		config.Log = stdout
	}
	if c.Inspect {
		config.Hub = panel.New(panel.Options{File: c.Tuning})
		url, server, err := serve.Listen(c.Addr, serve.Handler(config.Hub))
		if err != nil {
			return listenError(err)
		}
		defer server.Close()
		fmt.Fprintln(stdout, "Inspector at", url)
	}

	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	config.Reloads = c.follow(ctx, loaded.Paths, stderr)
	return playground.Run(config)
}

func listenError(err error) error {
	return fmt.Errorf("choose another --addr: %w", err)
}
