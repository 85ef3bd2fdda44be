package jump

import (
	"strconv"
	"strings"
	"time"
)

// Result is what happened on one tick. Every press appears in exactly one
// Result, as a jump or as a drop. One tick can hold both: the drop of an older
// press and the jump of a newer one.
type Result struct {
	Late    time.Duration // how long after leaving the ground or wall the jump came
	Early   time.Duration // how long the press waited for the jump
	From    Source        // what the jump pushed off; zero if there was no jump
	Dropped Reason        // why a press ended without a jump; zero if none did

	// Cut is true once per jump, on the first tick that the button is up.
	// If the character is still rising, slow it for a shorter hop.
	Cut bool
}

// Jumped reports whether a jump fires on this tick.
func (r Result) Jumped() bool { return r.From != 0 }

// String is a short sentence, such as "jump from ground, 50ms late".
func (r Result) String() string {
	var parts []string
	if r.Dropped != 0 {
		parts = append(parts, "press dropped: "+r.Dropped.String())
	}
	switch {
	case r.Jumped():
		parts = append(parts, "jump from "+r.From.String()+offBy(r.Late, "late")+offBy(r.Early, "early"))
	case r.Cut:
		parts = append(parts, "jump released")
	case r.Dropped == 0:
		return "nothing"
	}
	return strings.Join(parts, "; ")
}

func offBy(d time.Duration, way string) string {
	if d == 0 {
		return ""
	}
	return ", " + d.Round(time.Millisecond).String() + " " + way
}

// Source is what a jump pushed off.
type Source uint8

// The sources, in the order that they are tried.
const (
	Ground Source = iota + 1
	Wall
	Air
)

// String is "ground", "wall" or "air", and "none" for zero.
func (s Source) String() string { return name(uint8(s), "none", "ground", "wall", "air") }

// Reason is why a press ended without a jump.
type Reason uint8

// The reasons.
const (
	Expired   Reason = iota + 1 // the buffer ran out
	Replaced                    // a newer press took its place
	Cancelled                   // by [State.Cancel] or [State.Launch]
)

// String is "expired", "replaced" or "cancelled", and "none" for zero.
func (r Reason) String() string { return name(uint8(r), "none", "expired", "replaced", "cancelled") }

func name(n uint8, names ...string) string {
	if int(n) < len(names) {
		return names[n]
	}
	return strconv.Itoa(int(n))
}
