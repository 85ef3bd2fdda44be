// Package press sorts each jump press into on time, late, early or mid-air,
// and says whether it led to a jump. A [Judge] reads only what any engine can
// log, so it judges a game without knowing that game's rules.
package press

import (
	"fmt"
	"time"
)

// Reach is how far from the floor, in time, a press still counts as late or early.
const Reach = 300 * time.Millisecond

// Timing is when a press came, relative to the floor.
type Timing uint8

// The timings of a press.
const (
	OnTime Timing = iota // on the floor
	Late                 // within Reach of leaving the floor without jumping
	Early                // within Reach before landing
	MidAir               // neither, or spent on a jump in the air
)

// String returns the name that reports use, such as "on_time".
func (t Timing) String() string {
	return [...]string{"on_time", "late", "early", "mid_air"}[t]
}

// Result is the verdict on one press.
type Result struct {
	Time   time.Duration // of the row that held the press
	Timing Timing
	By     time.Duration // how late or early; zero for the other timings
	Jumped bool          // on its own tick or, buffered, on a later one
}

// String gives the verdict in a player's words, such as "saved: 50 ms late".
func (r Result) String() string {
	ms := r.By.Round(time.Millisecond).Milliseconds()
	switch {
	case r.Timing == OnTime && r.Jumped:
		return "on time"
	case r.Timing == OnTime:
		return "missed: on the floor"
	case r.Timing == MidAir && r.Jumped:
		return "jumped in mid-air"
	case r.Timing == MidAir:
		return "missed: in mid-air"
	case r.Jumped:
		return fmt.Sprintf("saved: %d ms %s", ms, r.Timing)
	default:
		return fmt.Sprintf("missed: %d ms %s", ms, r.Timing)
	}
}
