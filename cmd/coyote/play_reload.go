package main

import (
	"context"
	"fmt"
	"io"
	"sync"

	"github.com/coyote/coyote/internal/playground"
	"github.com/coyote/coyote/internal/source"
)

// follow rereads the level and the tuning file on each save, until ctx ends.
// The reading happens here, so that a large level does not stall the game.
func (c *playCommand) follow(ctx context.Context, levelPaths []string, stderr io.Writer) <-chan playground.Reload {
	reloads := make(chan playground.Reload)
	var printing sync.Mutex
	say := func(format string, args ...any) {
		printing.Lock()
		defer printing.Unlock()
		fmt.Fprintf(stderr, format, args...)
	}
	watch := func(file string, paths []string, read func() (playground.Reload, []string)) {
		done := source.Follow(ctx, paths, func() []string {
			reload, paths := read()
			reload.File = file
			if reload.Err != nil {
				say("%v\nKeeping the last good %s.\n", reload.Err, file)
			} else {
				say("Reloaded %s.\n", file)
			}
			select {
			case reloads <- reload:
			case <-ctx.Done():
			}
			return paths
		})
		go func() {
			if err := <-done; err != nil {
				say("%s will not reload when it is saved: %v\n", file, err)
			}
		}()
	}

	if c.Level != "" {
		watch(c.Level, levelPaths, func() (playground.Reload, []string) {
			loaded, err := source.Read(c.Level)
			return playground.Reload{Level: loaded.Level, Err: err}, loaded.Paths
		})
	}
	if c.Tuning != "" {
		paths := []string{c.Tuning}
		watch(c.Tuning, paths, func() (playground.Reload, []string) {
			tuning, err := c.tuning()
			return playground.Reload{Tuning: &tuning, Err: err}, paths
		})
	}
	return reloads
}
