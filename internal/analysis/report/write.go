package report

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/coyote/coyote/internal/analysis/press"
)

// WriteText prints the answer, and then the figures behind it. It leaves out the warnings.
func (r *Report) WriteText(w io.Writer) error {
	out := bufio.NewWriter(w)
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	for _, c := range r.Comparisons {
		c.write(table)
	}
	if err := table.Flush(); err != nil {
		return err
	}
	for _, text := range append([]string{r.Headline, r.Bug, r.Coyote.Summary + "\n" + r.Buffer.Summary}, r.Notes...) {
		if text != "" {
			fmt.Fprintf(out, "%s\n\n", text)
		}
	}

	for i, d := range r.Devices {
		if i == 0 {
			fmt.Fprintln(table, "Players\tPresses\tNear misses\tCoyote needed\tBuffer needed\t  Played by")
		}
		fmt.Fprintf(table, "%d\t%d\t%d\t%s\t%s\t  %s\n", d.Players, d.Counts.Presses(), d.Counts.Missed(), d.Coyote.Covering(), d.Buffer.Covering(), d.Name)
		if i == len(r.Devices)-1 {
			fmt.Fprintln(table)
		}
	}
	if r.Counts.Missed() > 0 {
		r.writeCurve(table)
	}
	for outcome, n := range r.Counts {
		if n > 0 {
			fmt.Fprintf(table, "%d\t  %s\n", n, Outcome(outcome).Label())
		}
	}
	fmt.Fprintln(table, "\nPlay\tPresses\tNear misses\t  File")
	for _, f := range r.Files {
		fmt.Fprintf(table, "%v\t%d\t%d\t  %s\n", f.Length.Round(time.Second), f.Counts.Presses(), f.Counts.Missed(), strings.ReplaceAll(f.Name, "\t", " "))
	}
	if err := table.Flush(); err != nil {
		return err
	}
	return out.Flush()
}

// Answer is what the report leads with.
func (r *Report) Answer() string {
	if len(r.Comparisons) > 0 {
		return r.Comparisons[0].Headline
	}
	return r.Headline
}

func (c Comparison) write(table io.Writer) {
	fmt.Fprintf(table, "%s\n\nVotes\tPlayed first\tPresses\tNear misses\tDeaths\tGoals\tTime\t  Tuning\n", c.Headline)
	for _, t := range c.Tunings {
		fmt.Fprintf(table, "%d\t%d\t%d\t%d\t%d\t%d\t%v\t  %s\n", t.Votes, t.PlayedFirst, t.Presses, t.NearMisses, t.Deaths, t.Goals, t.Time.Round(time.Second), t.Name)
	}
	if words := strings.TrimSpace(c.Order + " " + strings.Join(c.Notes, " ")); words != "" {
		fmt.Fprintf(table, "\n%s\n", words)
	}
	for i, comment := range c.Comments {
		if i == 0 {
			fmt.Fprintln(table, "\nComments:")
		}
		fmt.Fprintf(table, "  \"%s\" (preferred %s, played %s first)\n", comment.Text, comment.Preferred, comment.First)
	}
	fmt.Fprintln(table)
}

func (c Comparison) json() object {
	tunings, comments := []object{}, []object{}
	for _, t := range c.Tunings {
		tunings = append(tunings, object{
			"name": t.Name, "votes": t.Votes, "played_first": t.PlayedFirst, "presses": t.Presses,
			"near_misses": t.NearMisses, "deaths": t.Deaths, "goals": t.Goals, "seconds": t.Time.Seconds(),
		})
	}
	for _, comment := range c.Comments {
		comments = append(comments, object{"text": comment.Text, "preferred": comment.Preferred, "played_first": comment.First, "file": comment.File})
	}
	j := object{
		"headline": c.Headline, "players": c.Players, "tunings": tunings, "neither": c.Neither, "p": c.Chance, "winner": nil, "more_players": nil,
		"order": object{"first": c.First, "second": c.Second, "mattered": c.orderMattered()}, "comments": comments,
	}
	if c.Winner != "" {
		j["winner"] = c.Winner
	} else if c.More > 0 {
		j["more_players"] = c.More
	}
	return j
}

// writeCurve stops where every miss is saved.
func (r *Report) writeCurve(table io.Writer) {
	const mostRows = 20
	stride := (len(r.Coyote.Curve) + mostRows - 1) / mostRows
	fmt.Fprintln(table, "Window\tLate misses saved\tEarly misses saved\tAll\t")
	for i := stride; i < len(r.Coyote.Curve); i += stride {
		late, early := r.Coyote.Curve[i], r.Buffer.Curve[i]
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t\n", millis(late.Window), percent(late.Saved, r.Counts[MissedLate]),
			percent(early.Saved, r.Counts[MissedEarly]), percent(late.Saved+early.Saved, r.Counts.Missed()))
		if late.Saved+early.Saved == r.Counts.Missed() {
			break
		}
	}
	fmt.Fprintln(table)
}

type object = map[string]any

// WriteJSON prints the report as docs/playtests.md describes it.
func (r *Report) WriteJSON(w io.Writer) error {
	files := make([]object, len(r.Files))
	for i, f := range r.Files {
		files[i] = object{"name": f.Name, "recording": f.Recording, "seconds": f.Length.Seconds(), "counts": f.Counts.json()}
	}
	comparisons, devices := []object{}, []object{}
	for _, c := range r.Comparisons {
		comparisons = append(comparisons, c.json())
	}
	for _, d := range r.Devices {
		devices = append(devices, object{
			"name": d.Name, "players": d.Players, "counts": d.Counts.json(), "coyote_ms": d.Coyote.json()["recommend_ms"], "buffer_ms": d.Buffer.json()["recommend_ms"],
		})
	}
	coyote, buffer := r.Coyote.json(), r.Buffer.json()
	head, err := json.Marshal(object{
		"headline": r.Headline, "share": r.Share, "counts": r.Counts.json(), "near_misses": r.Counts.Missed(),
		"recommend": object{"coyote_ms": coyote["recommend_ms"], "buffer_ms": buffer["recommend_ms"]},
		"keep":      object{"coyote": coyote["keep"], "buffer": buffer["keep"]},
		"coyote":    coyote, "buffer": buffer, "files": files, "comparisons": comparisons, "devices": devices,
		"notes": append([]string{}, r.Notes...), "warnings": append([]string{}, r.Warnings...),
	})
	if err != nil {
		return err
	}

	// The presses are streamed into the same object, since there may be millions.
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, `%s,"presses":[`, head[:len(head)-1])
	separator := ""
	for i, f := range r.Files {
		for j, p := range f.Presses {
			var ms any = "null"
			if p.Timing != press.MidAir {
				ms = milliseconds(p.By)
			}
			fmt.Fprintf(out, "%s\n"+`{"timing":"%v","ms":%v,"jumped":%t,"outcome":"%v","file":%d,"time":%.4f`,
				separator, p.Timing, ms, p.Jumped, p.Outcome, i, p.Time.Seconds())
			if len(f.restarts) > 0 {
				fmt.Fprintf(out, `,"run":%d`, f.runOf(j))
			}
			if p.device != 0 {
				fmt.Fprintf(out, `,"device":"%s"`, p.deviceName())
			}
			if p.Placed {
				fmt.Fprintf(out, `,"x":%v,"y":%v`, p.X, p.Y)
			}
			fmt.Fprint(out, "}")
			separator = ","
		}
	}
	fmt.Fprint(out, "\n]}\n")
	return out.Flush()
}

func (c Counts) json() object {
	counts := object{}
	for outcome, n := range c {
		counts[Outcome(outcome).String()] = n
	}
	return counts
}

func (s *Side) json() object {
	curve := make([]object, len(s.Curve))
	for i, p := range s.Curve {
		curve[i] = object{"ms": milliseconds(p.Window), "covered": p.Covered, "saved": p.Saved}
	}
	side := object{
		"samples": len(s.Samples), "curve": curve, "current": s.Current.Source.String(),
		"current_ms": nil, "recommend_ms": nil, "low_ms": nil, "high_ms": nil, "saved": nil, "capped": false,
		"keep": false, "advised_ms": nil,
	}
	if s.Current.Source == Known || s.Current.Source == Inferred {
		side["current_ms"] = milliseconds(s.Current.Window)
	}
	if window, ok := s.Advised(); ok {
		side["advised_ms"] = milliseconds(window)
	}
	if a := s.Advice; a != nil {
		side["keep"] = a.Keep
		side["recommend_ms"], side["low_ms"], side["saved"], side["capped"] = milliseconds(a.Window), milliseconds(a.Low), a.Saved, a.Capped
		if a.High < press.Reach {
			side["high_ms"] = milliseconds(a.High)
		}
	}
	return side
}
