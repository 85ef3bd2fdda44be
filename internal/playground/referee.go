package playground

import (
	"time"

	"github.com/coyote/coyote/internal/press"
	"github.com/coyote/coyote/internal/stage"
	"github.com/coyote/coyote/jump"
)

// beat is one tick, live or recorded.
type beat struct {
	dt      time.Duration
	from    vec  // the feet before it
	onFloor bool // as the jump rules read it
	pressed bool
	events  stage.Events
}

func (b beat) row(now time.Duration) press.Row {
	return press.Row{Time: now, OnFloor: b.onFloor, Pressed: b.pressed, Jumped: b.events.Jump.Jumped()}
}

// verdict is what became of a press.
type verdict struct {
	press.Result
	move string // what it did, if the floor's timing had no say in that
}

func (v verdict) String() string {
	if v.move != "" {
		return v.move
	}
	return v.Result.String()
}

func (v verdict) missed() bool { return v.move == "" && !v.Jumped }

// near reports whether a window saved the press, or a longer one might have.
func (v verdict) near() bool {
	return v.move == "" && (v.Timing == press.Late || v.Timing == press.Early)
}

// referee is a [press.Judge] that also knows walls, air jumps and dropping through.
type referee struct {
	judge press.Judge
	moves []string // of each press still in doubt, oldest first
}

func (r *referee) add(b beat, now, buffer time.Duration) []verdict {
	if b.pressed {
		r.moves = append(r.moves, "")
	}
	// A newer press replaces an older one, so only the newest can have acted.
	switch newest := len(r.moves) - 1; {
	case newest < 0:
	case b.events.DroppedThrough:
		r.moves[newest] = "dropped through"
	case b.events.Jump.From == jump.Wall:
		r.moves[newest] = "wall jump"
	case b.events.Jump.From == jump.Air:
		r.moves[newest] = "air jump"
	}
	r.judge.Buffer = buffer
	return r.settle(r.judge.Add(b.row(now)))
}

func (r *referee) flush() []verdict { return r.settle(r.judge.Flush()) }

func (r *referee) settle(results []press.Result) (verdicts []verdict) {
	for i, result := range results {
		verdicts = append(verdicts, verdict{result, r.moves[i]})
	}
	r.moves = r.moves[len(results):]
	return verdicts
}
