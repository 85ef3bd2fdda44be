package report

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/coyote/coyote/internal/analysis/press"
)

// explain puts the figures into words.
func (r *Report) explain(runs []*run) {
	r.Coyote.Summary = r.Coyote.summary("Coyote", "late", r.Share)
	r.Buffer.Summary = r.Buffer.summary("Buffer", "early", r.Share)
	r.Headline = r.headline() + r.keep()

	for _, f := range r.Files {
		if i := slices.IndexFunc(f.Presses, func(p Press) bool { return p.Outcome == Ignored }); i >= 0 {
			place := f.Name
			if len(f.restarts) > 0 {
				place = fmt.Sprintf("run %d of %s", f.runOf(i)+1, f.Name)
			}
			r.Bug = fmt.Sprintf("%s on the floor did not jump. That is a bug in the game, and no window fixes it. The first is at %.2f s in %s.",
				presses(r.Counts[Ignored], ""), f.Presses[i].Time.Seconds(), place)
			break
		}
	}
	if n := r.Counts[Mashed]; n > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("Button mashing says nothing of timing, so the windows leave out %s.", presses(n, "")))
	}
	if r.Counts[SavedLate] > 0 && slices.ContainsFunc(runs, (*run).hidesAirJumps) {
		r.Notes = append(r.Notes, fmt.Sprintf("This game has air or wall jumps. A press log cannot tell one within %s of a ledge from coyote time, "+
			"so some of the late presses that were saved may be such jumps.", millis(Longest)))
	}
}

func (r *Report) headline() string {
	all, missed := r.Counts.Presses(), r.Counts.Missed()
	switch {
	case all == 0:
		return "Jump was never pressed."
	case missed == 0:
		return fmt.Sprintf("0 of %s were near misses that did not jump.", presses(all, ""))
	}
	lead := fmt.Sprintf("%d of %s were near misses that did not jump", missed, presses(all, ""))
	if missed == 1 {
		lead = fmt.Sprintf("1 of %s was a near miss that did not jump", presses(all, ""))
	}

	var windows []string
	saved := 0
	if a := r.Coyote.Advice; a != nil && !a.Keep {
		windows, saved = append(windows, "coyote "+millis(a.Window)), saved+a.Saved
	}
	if a := r.Buffer.Advice; a != nil && !a.Keep {
		windows, saved = append(windows, "buffer "+millis(a.Window)), saved+a.Saved
	}
	switch {
	case len(windows) == 0 && r.keep() != "":
		return lead + "."
	case len(windows) == 0:
		return lead + "; there are too few late and early presses to recommend windows."
	case saved == 0:
		return fmt.Sprintf("%s; they lie beyond the recommended %s.", lead, strings.Join(windows, " and "))
	}
	return fmt.Sprintf("%s; %s would have saved %s of them.", lead, strings.Join(windows, " and "), percent(saved, missed))
}

// keep names the windows that should stay, as a sentence to append.
func (r *Report) keep() string {
	var kept []string
	add := func(name string, s *Side) {
		if s.Advice == nil || !s.Advice.Keep {
			return
		}
		if window, ok := s.Advised(); ok {
			kept = append(kept, name+" at "+millis(window))
		} else {
			kept = append(kept, name+" as it is")
		}
	}
	add("coyote", &r.Coyote)
	add("buffer", &r.Buffer)
	if len(kept) == 0 {
		return ""
	}
	return " Keep " + strings.Join(kept, " and ") + "."
}

func (s *Side) summary(name, timing string, share float64) string {
	n, a := len(s.Samples), s.Advice
	if a == nil {
		return fmt.Sprintf("%s: too few presses to recommend a window, with %d %s of the %d that it takes.%s", name, n, timing, fewest, s.now())
	}
	text := name + ": "
	switch window, ok := s.Advised(); {
	case !a.Keep:
		text += fmt.Sprintf("%s covers %d", millis(window), a.Covered)
	case ok:
		text += fmt.Sprintf("keep %s. It covers %d", millis(window), s.at(window).Covered)
	default:
		text += fmt.Sprintf("keep the window as it is. It saved %d", n-s.at(math.MaxInt64).Saved)
	}
	text += fmt.Sprintf(" of %s.", presses(n, timing+" "))
	if a.Capped {
		text += " A longer window would feel like cheating, so look at the level or the input lag instead."
	}
	text += fmt.Sprintf(" With 95%% confidence, covering %.4g%% takes ", share*100)
	switch {
	case a.High == press.Reach:
		text += millis(a.Low) + " or more; more play would narrow that."
	case a.Low == a.High:
		text += millis(a.Low) + "."
	default:
		text += fmt.Sprintf("%d to %s.", a.Low.Milliseconds(), millis(a.High))
	}
	return text + s.now()
}

// now says what the window was, as a sentence to append.
func (s *Side) now() string {
	switch c := s.Current; {
	case c.Source == Mixed:
		return fmt.Sprintf(" The window was not the same throughout, and reached %s.", millis(c.Window))
	case c.Source == Unknown:
		return ""
	case c.Window == 0:
		return " The game forgave none."
	case c.Source == Inferred:
		return fmt.Sprintf(" The most that the game forgave was %s.", millis(c.Window))
	case s.Advice != nil && s.Advice.Keep:
		return "" // the advice has named it
	default:
		return fmt.Sprintf(" The game had %s.", millis(c.Window))
	}
}

func presses(n int, kind string) string {
	if n == 1 {
		return "1 " + kind + "press"
	}
	return fmt.Sprintf("%d %spresses", n, kind)
}

func millis(d time.Duration) string { return fmt.Sprintf("%v ms", milliseconds(d)) }

// milliseconds is exact to a tenth.
func milliseconds(d time.Duration) float64 {
	return float64(d.Round(100*time.Microsecond)) / float64(time.Millisecond)
}

// percent rounds down, so that 100% means all.
func percent(part, whole int) string {
	if whole == 0 {
		return "-"
	}
	return fmt.Sprintf("%d%%", 100*int64(part)/int64(whole))
}
