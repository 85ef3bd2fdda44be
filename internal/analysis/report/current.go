package report

import (
	"math"
	"time"
)

// and is the window of a game that was seen to have both.
func (c Current) and(other Current) Current {
	switch {
	case c.Source == Unknown || c == other:
		return other
	case other.Source == Unknown:
		return c
	default:
		return Current{Source: Mixed, Window: max(c.Window, other.Window)}
	}
}

// evidence is what press logs show of a window: it lies between two presses.
type evidence struct {
	furthestSaved, nearestMissed time.Duration
	tick                         time.Duration // the longest of the logs that have such presses
	doubtful                     bool          // some saved presses were left out, as they may be air jumps
}

func gatherEvidence(runs []*run, saved, missed Outcome) evidence {
	e := evidence{nearestMissed: math.MaxInt64}
	for _, run := range runs {
		if run.Recording {
			continue
		}
		blind := saved == SavedLate && run.hidesAirJumps()
		for _, p := range run.Presses {
			switch {
			case p.Outcome == missed:
				e.nearestMissed = min(e.nearestMissed, run.snap(p.By))
			case p.Outcome != saved:
				continue
			case blind:
				e.doubtful = true
			default:
				e.furthestSaved = max(e.furthestSaved, run.snap(p.By))
			}
			e.tick = max(e.tick, run.Tick)
		}
	}
	return e
}

// current is the game's window, given what the recordings know of it.
// Logs overrule that only where they contradict it.
func (e evidence) current(recorded Current) Current {
	margin, forgiven := e.tick/2, forgiving(e.furthestSaved)
	switch {
	case recorded.Source != Unknown && e.furthestSaved > recorded.Window+margin:
		return Current{Source: Mixed, Window: forgiven, AtLeast: true}
	case recorded.Source != Unknown && e.nearestMissed < recorded.Window-margin:
		return Current{Source: Mixed, Window: recorded.Window}
	case recorded.Source != Unknown:
		return recorded
	case e.nearestMissed < e.furthestSaved-margin:
		return Current{Source: Mixed, Window: forgiven, AtLeast: true}
	case e.doubtful || e.furthestSaved == 0 && e.nearestMissed > e.tick*3/2:
		return Current{}
	}
	return Current{Source: Inferred, Window: forgiven, AtLeast: true}
}

// exact reports whether Window is one that the game had, and not only a bound on it.
func (c Current) exact() bool { return c.Source != Unknown && !c.AtLeast }
