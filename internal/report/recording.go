package report

import (
	"errors"
	"fmt"
	"io"
	"math"
	"time"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/internal/press"
	"github.com/coyote/coyote/internal/presslog"
	"github.com/coyote/coyote/internal/recording"
	"github.com/coyote/coyote/jump"
)

// nudge is the furthest, in px, that a game moves a character without it being a respawn.
const nudge = 8

// follower turns a recording's ticks into rows, and adds what only a recording knows.
type follower struct {
	*run
	now, awake time.Duration // the game's time, and the character's, which hit-stop holds
	feet       collide.Vec
	level      int32
	tuning     coyote.JumpTuning
	waiting    bool // the last press has neither jumped nor been dropped

	// ghost is the character as the game last changed it, less any steering
	// lock, so that it is Locked for exactly as long as hit-stop lasts.
	ghost coyote.Character
	void  collide.World
}

func (r *run) readRecording(file io.Reader, levels bool) error {
	ticks, err := recording.NewReader(file)
	if err != nil {
		return fmt.Errorf("%s: %w", r.Name, err)
	}
	f := follower{run: r, level: NoLevel}
	for {
		t, err := ticks.Next()
		switch {
		case errors.Is(err, recording.ErrCut) || errors.Is(err, recording.ErrDamaged):
			r.Warning = fmt.Sprintf("%v; counted up to there", err)
			return nil
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return fmt.Errorf("%s: %w", r.Name, err)
		}
		if t.NewWorld && levels {
			f.level = r.enter(t.Changes, f.now)
		}
		f.follow(t)
	}
}

// Presses judges a recording as a report does, as far as it can be read.
func Presses(ticks *recording.Reader) []Press {
	f := follower{run: &run{File: File{Recording: true}}, level: NoLevel}
	for t, err := ticks.Next(); err == nil; t, err = ticks.Next() {
		f.follow(t)
	}
	f.finish()
	return f.Presses
}

func (f *follower) follow(t *recording.Tick) {
	f.print.addTick(t)
	launched := t.Hero != nil && f.changed(t)
	frozen := f.ghost.Locked()
	if frozen {
		f.ghost.Update(&f.void, t.Dt, coyote.Input{})
		f.Length += t.Dt
	} else {
		f.awake += t.Dt
	}

	// A drop is always of the older press.
	if t.Jump.Dropped != 0 && f.waiting {
		if t.Jump.Dropped == jump.Cancelled {
			f.newest().Outcome = Other
		}
		f.waiting = false
	}
	p := Press{X: float32(t.From.X), Y: float32(t.From.Y), Level: f.level}
	if t.Foreign {
		p.Level = NoLevel
	}
	row := press.Row{Time: f.awake, OnFloor: t.OnFloor, Pressed: t.In.Pressed, Jumped: t.Jump.Jumped()}
	f.add(presslog.Row{Row: row, Launched: launched || t.DroppedThrough}, p, f.now)
	f.now, f.feet = f.now+t.Dt, t.To

	if t.In.Pressed {
		f.waiting = true
		f.coyote = f.coyote.and(Current{Source: Known, Window: f.tuning.Coyote})
		f.buffer = f.buffer.and(Current{Source: Known, Window: f.tuning.Buffer})
	}
	if !f.waiting {
		return
	}
	if frozen || t.Dt == 0 || t.DroppedThrough {
		f.newest().Outcome = Other
	}
	if t.Jump.Jumped() {
		f.newest().Jumped, f.waiting = true, false
		if t.Jump.From != jump.Ground {
			f.newest().Outcome = AirJump
		}
	}
}

func (f *follower) newest() *Press { return &f.Presses[len(f.Presses)-1] }

// changed takes in what the game did to the character before a tick,
// and reports whether that closed coyote time. A dash or a wind does not.
func (f *follower) changed(t *recording.Tick) (launched bool) {
	hero := t.Hero
	f.tuning = hero.Tuning().Jump
	f.judge.Buffer = f.tuning.Buffer
	f.ghost = *hero
	f.ghost.Launch(hero.Vel, 0)

	if t.Moved && max(math.Abs(t.From.X-f.feet.X), math.Abs(t.From.Y-f.feet.Y)) > nudge {
		f.settle(f.judge.Flush())
		return true
	}
	// Launching a character that has just been launched changes nothing but its lock.
	return f.ghost == *hero || t.Thrown && (hero.Locked() || hero.OnFloor && hero.Vel.Y < 0)
}
