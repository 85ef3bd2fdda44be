// Package playtest records play, so that `coyote report` can explain every
// missed jump and `coyote replay` can show it.
//
//	rec, err := playtest.Create("run.coyote")
//	defer rec.Close()
//
//	events := rec.Update(hero, world, dt, input) // each tick, in place of hero.Update
//
// A game that uses only package jump writes a [Log] instead.
//
// Both write in the background every half second of play, so a killed game
// loses little and a full disk never stops one. Both do nothing when nil,
// so a build can leave them switched off. Use each from one goroutine.
package playtest

import (
	"io"
	"os"
	"time"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/internal/analysis/recording"
)

// Recorder records one character's run.
type Recorder struct {
	out     asyncWriter
	encoder recording.Encoder
	frames  *recording.FrameWriter
	file    *os.File // nil if the writer is the caller's
	closed  bool
}

// Create starts a recording in a new file, by convention NAME.coyote.
// It refuses to replace one.
func Create(path string) (*Recorder, error) {
	file, err := create(path)
	if err != nil {
		return nil, err
	}
	r := New(file)
	r.file = file
	return r, nil
}

// New starts a recording that is written to w, from another goroutine.
func New(w io.Writer) *Recorder {
	frames := recording.NewFrameWriter(w)
	return &Recorder{out: asyncWriter{to: frames}, frames: frames}
}

// Update calls hero.Update and records the tick, with whatever the game has
// done to the character or the world since the last one: tuning, launches,
// respawns, doors, platforms, another level.
//
// It saves the world each tick, which for other goroutines is a change to it.
// A space that is not a *collide.World cannot be recorded: such a run can be
// reported on, but not verified, and it replays without its level.
func (r *Recorder) Update(hero *coyote.Character, space collide.Space, dt time.Duration, in coyote.Input) coyote.Events {
	if r == nil || r.closed {
		return hero.Update(space, dt, in)
	}
	data, events, err := r.encoder.Update(r.out.data, hero, space, dt, in)
	if err != nil {
		r.out.fail(err)
	}
	r.out.data = data
	r.out.pass(dt)
	return events
}

// Err returns why recording has stopped, such as a full disk, or nil.
// What was written until then still opens.
func (r *Recorder) Err() error {
	if r == nil {
		return nil
	}
	return r.out.failure()
}

// Flush waits until the writer holds a whole recording of the run so far.
// Recording can go on afterwards.
func (r *Recorder) Flush() error {
	if r == nil || r.closed {
		return r.Err()
	}
	if r.out.flush() == nil {
		r.out.fail(r.frames.Mark())
	}
	return r.Err()
}

// Close ends the recording, and closes the file if [Create] opened it.
func (r *Recorder) Close() error {
	if r == nil || r.closed {
		return r.Err()
	}
	err := r.Flush()
	r.closed = true
	return finish(err, r.file)
}
