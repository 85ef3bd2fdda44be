package main

import (
	"bytes"
	"errors"
	"fmt"
	"image/png"
	"path/filepath"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/coyote/coyote/internal/files/safefile"
	"github.com/coyote/coyote/internal/maps/survey"
)

type levelCommand struct {
	levelArgument
	JSON bool    `help:"Print it as JSON."`
	PNG  *string `placeholder:"FILE" help:"Also draw the collision and the spawn."`
}

// Validate is called by the parser.
func (c *levelCommand) Validate() error {
	// Or `--png cave.tmx` would draw the built-in course over the map.
	if c.PNG != nil && !strings.EqualFold(filepath.Ext(*c.PNG), ".png") {
		return errors.New("--png names the picture to write; end it in .png, as in `coyote level cave.tmx --png collision.png`")
	}
	return nil
}

func (c *levelCommand) Run(ctx *kong.Context) error {
	loaded, err := c.load()
	if err != nil {
		return err
	}
	warn(ctx.Stderr, loaded.Level.Warnings...)
	if c.PNG != nil {
		var file bytes.Buffer
		if err := png.Encode(&file, survey.Draw(loaded.Level)); err != nil {
			return err
		}
		if err := safefile.Write(*c.PNG, file.Bytes(), append(loaded.Mentioned(".png"), loaded.Paths...)...); err != nil {
			return fmt.Errorf("--png: %w", err)
		}
	}
	if c.JSON {
		return survey.WriteJSON(ctx.Stdout, loaded.Level)
	}
	return survey.WriteText(ctx.Stdout, loaded.Level)
}
