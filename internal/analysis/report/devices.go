package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/coyote/coyote/internal/spelling"
)

// mostSlow is the share of play in slow frames above which a player's timing says more of the device than of the game.
const mostSlow = 0.2

// Device is how it went for those who played by touch, by keys or by gamepad.
type Device struct {
	Name           string
	Players        int
	Counts         Counts
	Coyote, Buffer Side
}

// describeDevices warns of slow ones, and sets the kinds apart if there are several.
func (r *Report) describeDevices(runs []*run) {
	var all [len(devices)]Device
	for _, run := range runs {
		if run.timed >= 2 && run.slow > mostSlow*run.timed {
			r.Warnings = append(r.Warnings, fmt.Sprintf("%s: the device was too slow for its timing to count, with %.0f%% of the time in frames over 40 ms; "+
				"leave the file out before you trust the windows", run.Name, 100*run.slow/run.timed))
		}
		var used [len(devices)]bool
		for _, p := range run.Presses {
			d := &all[p.device]
			if d.Counts[p.Outcome]++; !used[p.device] {
				used[p.device], d.Name, d.Players = true, devices[p.device], d.Players+1
			}
			if p.device != 0 { // or every press of a log would be kept twice
				run.sample(p, &d.Coyote, &d.Buffer)
			}
		}
	}
	known := slices.DeleteFunc(all[1:], func(d Device) bool { return d.Players == 0 })
	if len(known) == 1 {
		r.Notes = append(r.Notes, fmt.Sprintf("%s played by %s.", spelling.Counted(known[0].Players, "player"), known[0].Name))
	}
	if len(known) < 2 {
		return
	}
	share := func(d Device) float64 { return float64(d.Counts.Missed()) / float64(d.Counts.Presses()) }
	slices.SortStableFunc(known, func(a, b Device) int { return cmp.Compare(share(b), share(a)) })
	for i := range known {
		for _, side := range []*Side{&known[i].Coyote, &known[i].Buffer} {
			side.sort()
			side.recommend(r.Share)
		}
	}
	r.Devices = known

	worst, best := known[0], known[len(known)-1]
	pairs := float64(len(known) * (len(known) - 1) / 2) // of which this is the furthest apart
	if fisherTest(worst.Counts.Missed(), worst.Counts.Presses(), best.Counts.Missed(), best.Counts.Presses())*pairs <= unlikely {
		r.Notes = append(r.Notes, fmt.Sprintf("By %s, %s of the presses were near misses, and by %s %s. That is unlikely to be chance, though it may be the players and not the device.",
			worst.Name, percent(worst.Counts.Missed(), worst.Counts.Presses()), best.Name, percent(best.Counts.Missed(), best.Counts.Presses())))
	}
}

// Covering is the window that covers the share of a device's presses, for a table.
func (s Side) Covering() string {
	if s.Advice == nil {
		return "too few"
	}
	if s.Advice.Capped {
		return "over " + millis(Longest)
	}
	return millis(s.Advice.Window)
}
