package reportpage

import (
	"fmt"
	"math"
	"time"

	"github.com/coyote/coyote/internal/analysis/press"
	"github.com/coyote/coyote/internal/analysis/report"
)

// The plot area inside a chart's view box of 520 by 230.
const (
	plotLeft, plotRight = 48.0, 504.0
	plotTop, plotBottom = 44.0, 200.0
)

// A chart has windows from zero to press.Reach along its foot.
type chart struct {
	Columns, Levels []label // along each axis
	Bars            []bar
	Line            string // an SVG path
	Marks           []mark
}

type label struct {
	At   float64
	Text string
}

type bar struct {
	X, Y, W, H  float64
	Class, Note string
}

type mark struct {
	X, Y                float64 // Y is the height of its label
	Class, Text, Anchor string
}

func ms(d time.Duration) int64 { return d.Round(time.Millisecond).Milliseconds() }

func xOf(d time.Duration) float64 {
	return plotLeft + (plotRight-plotLeft)*min(d.Seconds()/press.Reach.Seconds(), 1)
}

func yOf(share float64) float64 { return plotBottom - (plotBottom-plotTop)*share }

func newChart(s report.Side) (c chart) {
	for d := time.Duration(0); d <= press.Reach; d += 50 * time.Millisecond {
		c.Columns = append(c.Columns, label{xOf(d), fmt.Sprint(ms(d))})
	}
	add := func(d time.Duration, y float64, class, words string) {
		anchor := "start"
		if d > press.Reach/2 {
			anchor = "end"
		}
		c.Marks = append(c.Marks, mark{xOf(d), y, class, fmt.Sprintf("%s %d ms", words, ms(d)), anchor})
	}
	if window, ok := s.Advised(); ok && s.Advice.Keep {
		add(window, 30, "advice", "keep")
		return c
	} else if ok {
		add(window, 30, "advice", "recommended")
	}
	switch s.Current.Source {
	case report.Known:
		add(s.Current.Window, 13, "current", "current")
	case report.Inferred:
		add(s.Current.Window, 13, "current", "current, inferred,")
	}
	return c
}

// histogram has a bar for each tick, or for a few at a high rate. Each bar ends at
// its window, so the presses that a window covers are all to the left of its mark.
func histogram(s report.Side, way string) chart {
	c := newChart(s)
	if len(s.Samples) == 0 || len(s.Curve) < 2 {
		return chart{}
	}
	type bin struct {
		from, to       time.Duration
		jumped, missed int
	}
	var bins []bin
	most, step := 1, (len(s.Curve)+38)/40
	for i := 0; i < len(s.Curve)-1; i += step {
		from, to := s.Curve[i], s.Curve[min(i+step, len(s.Curve)-1)]
		all, missed := to.Covered-from.Covered, to.Saved-from.Saved
		bins, most = append(bins, bin{from.Window, to.Window, all - missed, missed}), max(most, all)
	}

	grid := roundStep(most)
	top := float64((most + grid - 1) / grid * grid)
	for n := 0; n <= int(top); n += grid {
		c.Levels = append(c.Levels, label{yOf(float64(n) / top), fmt.Sprint(n)})
	}
	for _, b := range bins {
		x, w := xOf(b.from)+1, xOf(b.to)-xOf(b.from)-2
		note := fmt.Sprintf("%d ms %s: %d jumped, %d missed", ms(b.to), way, b.jumped, b.missed)
		middle, high := yOf(float64(b.jumped)/top), yOf(float64(b.jumped+b.missed)/top)
		c.Bars = append(c.Bars, bar{x, middle, w, plotBottom - middle, "jumped", note}, bar{x, high, w, middle - high, "missed", note})
	}
	return c
}

// roundStep is a round number that cuts most into at most five.
func roundStep(most int) int {
	power := int(math.Pow(10, math.Floor(math.Log10(max(float64(most)/5, 1)))))
	for _, times := range []int{1, 2, 5} {
		if most <= 5*times*power {
			return times * power
		}
	}
	return 10 * power
}

// curve is the share of the misses that each window would have saved.
func curve(s report.Side) chart {
	if len(s.Curve) == 0 || s.Curve[len(s.Curve)-1].Saved == 0 {
		return chart{}
	}
	c, misses := newChart(s), float64(s.Curve[len(s.Curve)-1].Saved)
	for percent := 0; percent <= 100; percent += 25 {
		c.Levels = append(c.Levels, label{yOf(float64(percent) / 100), fmt.Sprint(percent, "%")})
	}
	c.Line = fmt.Sprintf("M%v %v", plotLeft, plotBottom)
	for _, p := range s.Curve {
		c.Line += fmt.Sprintf("H%.1fV%.1f", xOf(p.Window), yOf(float64(p.Saved)/misses))
	}
	c.Line += fmt.Sprint("H", plotRight)
	return c
}
