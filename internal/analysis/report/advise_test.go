package report_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"
)

// lateBy logs a missed press that many ticks after a ledge.
func lateBy(ticks int) string {
	return "_" + strings.Repeat(".", ticks-1) + "p" + strings.Repeat(".", 20)
}

func TestAdviceStopsAt150ms(t *testing.T) {
	for ticks, capped := range map[int]bool{9: false, 10: true} {
		late := read(press(t, strings.Repeat(lateBy(ticks), 20))).Coyote
		if a := late.Advice; a.Window != 150*ms || a.Capped != capped || (a.Saved == 0) != capped || strings.Contains(late.Summary, "cheating") != capped {
			t.Errorf("%d ticks late: got %+v: %s", ticks, a, late.Summary)
		}
	}
}

func TestAdviceTakesTwentyPresses(t *testing.T) {
	for n, few := range map[int]bool{19: true, 20: false} {
		r := read(press(t, strings.Repeat(lateBy(3), n)))
		if (r.Coyote.Advice == nil) != few || strings.Contains(r.Headline, "too few") != few {
			t.Errorf("%d presses: got %s", n, r.Headline)
		}
	}
}

// The ticks are fine here, since ties between presses would hide an interval that is too narrow.
func TestIntervalHoldsTheTrueWindowNineteenTimesInTwenty(t *testing.T) {
	const trials, furthest, step = 400, 250, ms
	random := rand.New(rand.NewPCG(3, 4))
	for _, n := range []int{20, 100} {
		held, width := 0, time.Duration(0)
		for range trials {
			a := read(lateLog(t, n, func() time.Duration { return time.Duration(1+random.IntN(furthest)) * step })).Coyote.Advice
			if want := furthest * step * 9 / 10; a.Low <= want && want <= a.High {
				held++
			}
			width += a.High - a.Low
		}
		if held < trials*95/100 {
			t.Errorf("%d presses: the interval held the window %d times in %d", n, held, trials)
		}
		// The normal approximation is 1.96 standard errors each way.
		if normal := 2 * 1.96 * math.Sqrt(0.9*0.1/float64(n)) * float64(furthest*step); n == 100 && float64(width/trials) > 1.5*normal {
			t.Errorf("%d presses: the interval is %v wide", n, width/trials)
		}
	}
}

// lateLog has only the rows that matter to n late presses.
func lateLog(tb testing.TB, n int, by func() time.Duration) string {
	text := []byte("time,on_floor,pressed,jumped\n")
	for i := range n {
		ledge := time.Duration(i) * 750 * ms
		text = fmt.Appendf(text, "%.3f,1,0,0\n%.3f,0,1,0\n%.3f,0,0,0\n", ledge.Seconds(), (ledge + by()).Seconds(), (ledge + 500*ms).Seconds())
	}
	return write(tb, text)
}
