package press

import "github.com/coyote/coyote/jump"

// Move is what a press did, where the floor's timing had no say in that.
type Move uint8

// The moves. Zero is a jump from the floor, or nothing.
const (
	WallJump Move = 1 + iota
	AirJump
	DroppedThrough
)

// MoveOf returns the move made on a tick.
func MoveOf(r jump.Result, droppedThrough bool) Move {
	switch {
	case droppedThrough:
		return DroppedThrough
	case r.From == jump.Wall:
		return WallJump
	case r.From == jump.Air:
		return AirJump
	default:
		return 0
	}
}

// Verdict is what became of a press in a game that tells its moves.
type Verdict struct {
	Result
	Move Move
}

// String gives the verdict in a player's words, such as "wall jump".
func (v Verdict) String() string {
	if v.Move == 0 {
		return v.Result.String()
	}
	return [...]string{WallJump: "wall jump", AirJump: "air jump", DroppedThrough: "dropped through"}[v.Move]
}

// Missed reports whether the press did nothing.
func (v Verdict) Missed() bool { return v.Move == 0 && !v.Jumped }

// Near reports whether a window saved the press, or a longer one might have.
func (v Verdict) Near() bool { return v.Move == 0 && (v.Timing == Late || v.Timing == Early) }

// Referee is a [Judge] that is also told of moves. The zero value is ready.
type Referee struct {
	Judge
	moves []Move // of each press still in doubt, oldest first
}

// Add is [Judge.Add], with the move made on that tick.
func (r *Referee) Add(row Row, move Move) []Verdict {
	if row.Pressed {
		r.moves = append(r.moves, 0)
	}
	// A newer press replaces an older one, so only the newest can have acted.
	if n := len(r.moves); n > 0 && move != 0 {
		r.moves[n-1] = move
	}
	return r.name(r.Judge.Add(row))
}

// Flush is [Judge.Flush].
func (r *Referee) Flush() []Verdict { return r.name(r.Judge.Flush()) }

func (r *Referee) name(results []Result) (verdicts []Verdict) {
	for i, result := range results {
		verdicts = append(verdicts, Verdict{result, r.moves[i]})
	}
	r.moves = r.moves[len(results):]
	return verdicts
}
