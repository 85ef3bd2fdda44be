// Package sim plays a level from a script of held buttons, with no display,
// and writes what happened as sentences or JSON.
package sim

import (
	"iter"
	"time"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/internal/stage"
	"github.com/coyote/coyote/level"
)

// Script is everything that decides a run.
type Script struct {
	Level  *level.Level
	Tuning coyote.Tuning
	Hz     int // ticks a second, at least 1
	Ticks  int
	Holds  []Hold
}

// Frame is one tick of a run.
type Frame struct {
	Tick   int
	Input  coyote.Input
	Events stage.Events
	// Hero is the character after the tick.
	Hero coyote.Character
}

// Run yields a script's frames. Each range over it simulates them afresh, with
// the same result, so that no frame has to be kept. It borrows the script's
// level, and puts it back as it was.
type Run iter.Seq[Frame]

// New returns the run that a script describes.
func New(script Script) (Run, error) {
	start, err := stage.New(script.Level, script.Tuning)
	if err != nil {
		return nil, err
	}
	dt := time.Second / time.Duration(script.Hz)

	return func(yield func(Frame) bool) {
		var before collide.Snapshot
		script.Level.World.Save(&before)
		defer script.Level.World.Restore(&before)

		game, hero := *start, *start.Hero
		game.Hero = &hero
		player := newPlayer(script.Holds)
		for tick := range script.Ticks {
			in := player.input(tick)
			events := game.Step(dt, in)
			if !yield(Frame{Tick: tick, Input: in, Events: events, Hero: hero}) {
				return
			}
		}
	}, nil
}
