package press_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coyote/coyote/internal/analysis/press"
	"github.com/coyote/coyote/jump"
)

// judge reads one row per letter: _ floor, . air, P press on the floor, p press
// in the air, J and j the same with a jump, B a jump from the floor with no press.
func judge(hz int, rows string) []string {
	var j press.Classifier
	var words []string
	say := func(results []press.Verdict) {
		for _, r := range results {
			words = append(words, r.String())
		}
	}
	for i, c := range rows {
		say(j.AddRow(press.Row{
			Time:    (time.Duration(i) * time.Second / time.Duration(hz)).Round(100 * time.Microsecond),
			OnFloor: strings.ContainsRune("_PJB", c),
			Pressed: strings.ContainsRune("PpJj", c),
			Jumped:  strings.ContainsRune("JjB", c),
		}))
	}
	say(j.Flush())
	return words
}

func air(ticks int) string { return strings.Repeat(".", ticks) }

func TestEachPressGetsItsVerdict(t *testing.T) {
	for _, c := range []struct{ name, rows, want string }{
		{"on the floor", "_J..", "on time"},
		{"ignored on the floor", "_P_____", "missed: on the floor"},
		{"jump a tick after the press", "_PB.", "on time"},
		{"coyote jump", "_..j..", "saved: 50 ms late"},
		{"coyote jump that lands at once", "_..j_", "saved: 50 ms late"},
		{"buffered jump", "..p..B", "saved: 50 ms early"},
		{"buffered jump nearer the ledge", "_p...B", "saved: 67 ms early"},
		{"buffered jump a tick after landing", "p.._B", "saved: 50 ms early"},
		{"miss nearer the ledge", "_.p..._", "missed: 33 ms late"},
		{"miss nearer the landing", "_...p._", "missed: 33 ms early"},
		{"after a jump", "_J..p", "on time|missed: in mid-air"},
		{"after a jump with a lingering floor flag", "_J__..p", "on time|missed: in mid-air"},
		{"air jump", "..j..._", "jumped in mid-air"},
		{"air jump behind a miss", "p.j..._", "missed: 100 ms early|jumped in mid-air"},
		{"newer press takes the jump", "p.p.B", "missed: 67 ms early|saved: 33 ms early"},
		{"jump with no press", "_B..", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := strings.Join(judge(60, c.rows), "|"); got != c.want {
				t.Errorf("%s: got %q, want %q", c.rows, got, c.want)
			}
		})
	}
}

func TestReachIsInclusive(t *testing.T) {
	for _, hz := range []int{30, 60, 120, 240} {
		last := hz * 3 / 10
		for rows, want := range map[string]string{
			"_" + air(last-1) + "p": "missed: 300 ms late",
			"_" + air(last) + "p":   "missed: in mid-air",
			"p" + air(last-1) + "_": "missed: 300 ms early",
			"p" + air(last) + "_":   "missed: in mid-air",
		} {
			if got := judge(hz, rows); !slices.Equal(got, []string{want}) {
				t.Errorf("%d Hz, %s: got %q, want %q", hz, rows, got, want)
			}
		}
	}
}

func TestLongBufferKeepsAPressOpen(t *testing.T) {
	var c press.Classifier
	got := c.Add(press.Tick{Dt: time.Second, Pressed: true})
	if got = append(got, c.Add(press.Tick{Dt: time.Second})...); len(got) > 0 {
		t.Errorf("settled %v while the press was waiting", got)
	}
	got = c.Add(press.Tick{Dt: time.Second, Jump: jump.Result{From: jump.Ground}})
	if len(got) != 1 || !got[0].Jumped {
		t.Errorf("got %v, want a jump", got)
	}
}

func TestMissIsSettledOnceOutOfReach(t *testing.T) {
	var j press.Classifier
	j.AddRow(press.Row{Pressed: true})
	if got := j.AddRow(press.Row{Time: press.Reach}); len(got) != 0 {
		t.Errorf("settled %v while a landing could make it early", got)
	}
	if got := j.AddRow(press.Row{Time: press.Reach + time.Millisecond}); len(got) != 1 {
		t.Errorf("got %v, want one result", got)
	}
}
