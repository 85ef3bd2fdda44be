package press

import "time"

const (
	// slack keeps Reach inclusive when a log rounds its times.
	slack = 500 * time.Microsecond
	// Lag is how far a game's floor flag and its jump may trail each other:
	// a ray probe stays true after take-off, and some games jump a tick late.
	Lag = 50*time.Millisecond + slack
)

// Row is one physics tick.
type Row struct {
	Time    time.Duration // never less than the row before
	OnFloor bool          // as the jump code read it on this tick
	Pressed bool          // jump went down on this tick
	Jumped  bool          // a jump fired on this tick
}

// Judge turns rows into one Result per press, in the order of the presses.
// It keeps only the presses still in doubt. The zero value is ready.
type Judge struct {
	// Buffer is the game's jump buffer, where known. One longer than Reach
	// delays the verdict on a press for as long as it may still jump.
	Buffer time.Duration

	floor   moment // the last row on the floor, unless a jump left it
	takeOff moment // the last jump
	aloft   int    // presses since the last row on the floor
	open    []attempt
	settled []Result
}

// Add reads the next row and returns the results that it settles. A miss is
// settled after the fact, since it may yet prove early. The slice is valid
// until the next call.
func (j *Judge) Add(row Row) []Result {
	now := moment{row.Time, true}
	if row.Pressed {
		j.open = append(j.open, attempt{at: row.Time, left: j.floor})
		j.aloft++
	}
	if row.OnFloor {
		for i := max(len(j.open)-j.aloft, 0); i < len(j.open); i++ {
			if !j.open[i].jumped {
				j.open[i].landed = now
			}
		}
		j.aloft = 0
		if !j.takeOff.within(Lag, row.Time) {
			j.floor = now
		}
	}
	if row.Jumped {
		j.floor, j.takeOff = moment{}, now
		// A newer press replaces an older one, so only the newest can jump.
		if n := len(j.open); n > 0 {
			j.open[n-1].jumped = true
		}
	}

	n := 0
	for n < len(j.open) && !j.inDoubt(j.open[n], row.Time) {
		n++
	}
	return j.settle(n)
}

// Flush settles every open press as if no floor followed, and forgets the
// floor. Call it at the end of a log and when the character is respawned.
func (j *Judge) Flush() []Result {
	j.floor, j.takeOff = moment{}, moment{}
	return j.settle(len(j.open))
}

func (j *Judge) inDoubt(a attempt, now time.Duration) bool {
	switch {
	case a.jumped:
		return false
	case a.landed.known:
		return a.landed.within(Lag, now)
	default:
		return now-a.at <= max(Reach, j.Buffer)+slack
	}
}

// settle gives the verdict on the n oldest open presses.
func (j *Judge) settle(n int) []Result {
	j.settled = j.settled[:0]
	for _, a := range j.open[:n] {
		j.settled = append(j.settled, a.result())
	}
	j.open = j.open[n:]
	return j.settled
}

// moment is a time that may not have come.
type moment struct {
	at    time.Duration
	known bool
}

func (m moment) within(d, of time.Duration) bool {
	return m.known && (of-m.at).Abs() <= d
}

// attempt is a press and what has been seen around it.
type attempt struct {
	at     time.Duration
	left   moment // the floor it fell from
	landed moment // the first floor from the press on, unless it jumped before
	jumped bool
}

func (a attempt) result() Result {
	r := Result{Time: a.at, Timing: MidAir, Jumped: a.jumped}
	late, early := a.left.within(Reach+slack, a.at), a.landed.within(Reach+slack, a.at)
	lateBy, earlyBy := a.at-a.left.at, a.landed.at-a.at
	if late && early {
		// A press that jumped after landing was early; a miss is the nearer.
		late = !a.jumped && lateBy <= earlyBy
	}
	switch {
	case early && earlyBy == 0:
		r.Timing = OnTime
	case late:
		r.Timing, r.By = Late, lateBy
	case early:
		r.Timing, r.By = Early, earlyBy
	}
	return r
}
