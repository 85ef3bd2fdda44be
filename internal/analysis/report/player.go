package report

import (
	"hash/maphash"
	"slices"
	"time"

	"github.com/coyote/coyote/internal/analysis/recording"
)

// player is what the notes of a playtest's page have said.
type player struct {
	id      string
	tunings []recording.Contender // in the order played
	vote    string
	comment string

	device, round uint8    // as of now
	rounds        [3]round // the first is for play outside any
	timed, slow   float64  // seconds
}

type round struct {
	time          time.Duration
	deaths, goals int
}

// devices has an empty name for a press whose device is not known.
var devices = [...]string{"", recording.Keys, recording.Gamepad, recording.Touch}

func (r *run) addNote(n recording.Note) {
	// A note counts as a row, or a run with a vote would pass for a copy of itself without.
	r.print.add(maphash.String(printSeed, n.Player+n.Event+n.Vote))
	r.print.endRow()

	if r.id == "" && n.Player != "" {
		r.id = n.Player
		if len(n.Tunings) == 2 {
			r.tunings = n.Tunings
		}
	}
	if n.Round == 1 || n.Round == 2 {
		r.round = uint8(n.Round)
	}
	if n.Input != "" {
		r.device = uint8(max(slices.Index(devices[:], n.Input), 0))
	}
	switch n.Event {
	case recording.Died:
		r.rounds[r.round].deaths++
	case recording.Goal:
		r.rounds[r.round].goals++
	}
	if n.Vote == recording.First || n.Vote == recording.Second || n.Vote == recording.Neither {
		r.vote, r.comment = n.Vote, n.Comment
	}
	if n.Slow >= 0 && n.Slow <= n.Timed && n.Timed < time.Hour.Seconds() {
		r.timed, r.slow = r.timed+n.Timed, r.slow+n.Slow
	}
}

func (p Press) deviceName() string { return devices[p.device] }
