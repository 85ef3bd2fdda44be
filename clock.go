package coyote

import (
	"iter"
	"time"
)

// maxFrame is the most that one frame advances a Clock. Catching up with a
// longer stall would only make the next frame late too.
const maxFrame = 250 * time.Millisecond

// Clock turns frames of any length into ticks of one length, and hands each
// press to exactly one tick. Ebitengine's Update is already a fixed tick, so
// a game there needs a Clock only to tick at another rate.
type Clock struct {
	// Tick is the length of a tick, such as time.Second / 60. It must be set.
	Tick time.Duration

	// Paused stops time. Presses are ignored while it is set and on the first
	// frame after, so the key that leaves a menu does not jump.
	Paused bool

	owed      time.Duration // time not yet ticked
	presses   int           // presses not yet handed to a tick
	wasPaused bool
	pressedUp bool // of the latest press
}

// Advance takes one frame's length and input, and yields the input for each
// tick that is now due: none, one or several. Call it on every frame, paused
// or not. A frame counts for at most 250 ms.
func (c *Clock) Advance(frame time.Duration, in Input) iter.Seq[Input] {
	if c.add(frame, in.Pressed); in.Pressed {
		c.pressedUp = in.PressedUp
	}
	return func(yield func(Input) bool) {
		for !c.Paused && c.owed+slack >= c.Tick {
			c.owed -= c.Tick
			if in.Pressed = c.presses > 0; in.Pressed {
				c.presses--
			}
			if in.PressedUp = in.Pressed && c.pressedUp; !yield(in) {
				return
			}
		}
	}
}

func (c *Clock) add(frame time.Duration, pressed bool) {
	if c.Tick <= slack {
		panic("coyote: Clock.Tick is not set; use time.Second / 60, say")
	}
	if !c.Paused {
		c.owed += min(max(frame, 0), maxFrame)
		if pressed && !c.wasPaused {
			c.presses++
		}
	}
	c.wasPaused = c.Paused
}

// Fraction is how far time has run into the next tick, from 0 to 1. Draw that
// far between the last two positions for smooth motion at any frame rate.
func (c *Clock) Fraction() float64 {
	if c.owed <= 0 {
		return 0
	}
	return min(float64(c.owed)/float64(c.Tick), 1)
}
