package report

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/coyote/coyote/internal/analysis/press"
)

const (
	// fewest is the least number of samples that earns advice.
	fewest = 20
	// doubt is the chance that the true window lies beyond one end of an interval.
	doubt = 0.025
	// slack forgives a rounded dt, as in package jump.
	slack = time.Microsecond
	// finest is the least step of a curve.
	finest = 4 * time.Millisecond
)

// advise fills in both sides but for their words.
func (r *Report) advise(runs []*run) {
	r.Coyote.Samples = make([]Sample, 0, r.Counts[SavedLate]+r.Counts[MissedLate])
	r.Buffer.Samples = make([]Sample, 0, r.Counts[SavedEarly]+r.Counts[MissedEarly])
	for _, run := range runs {
		for _, p := range run.Presses {
			run.sample(p, &r.Coyote, &r.Buffer)
		}
		r.Coyote.Current, r.Buffer.Current = r.Coyote.Current.and(run.coyote), r.Buffer.Current.and(run.buffer)
	}

	r.Coyote.Current = gatherEvidence(runs, SavedLate, MissedLate).current(r.Coyote.Current)
	r.Buffer.Current = gatherEvidence(runs, SavedEarly, MissedEarly).current(r.Buffer.Current)

	longest := slices.MaxFunc(runs, func(a, b *run) int { return cmp.Compare(a.Length, b.Length) })
	for _, side := range []*Side{&r.Coyote, &r.Buffer} {
		side.sort()
		side.plot(longest)
		side.recommend(r.Share)
	}
}

// sample adds a late or an early press to its side.
func (r *run) sample(p Press, coyote, buffer *Side) {
	switch p.Outcome {
	case SavedLate, MissedLate:
		coyote.Samples = append(coyote.Samples, Sample{r.snap(p.By), p.Jumped})
	case SavedEarly, MissedEarly:
		buffer.Samples = append(buffer.Samples, Sample{r.snap(p.By), p.Jumped})
	}
}

func (s *Side) sort() {
	slices.SortFunc(s.Samples, func(a, b Sample) int { return cmp.Compare(a.By, b.By) })
}

// forgiving is the shortest window, in whole milliseconds, that forgives a press.
// It rounds up, since 83 ms is one tick short of five at 60 Hz.
func forgiving(by time.Duration) time.Duration {
	return (by - slack + time.Millisecond - 1).Truncate(time.Millisecond)
}

func (s *Side) at(window time.Duration) Point {
	p := Point{Window: window}
	for _, sample := range s.Samples {
		if sample.By-slack > window {
			break
		}
		if p.Covered++; !sample.Jumped {
			p.Saved++
		}
	}
	return p
}

func (s *Side) plot(r *run) {
	for by := time.Duration(0); ; by += max(r.Tick, finest) {
		window := min(forgiving(r.snap(by)), press.Reach)
		if s.Curve = append(s.Curve, s.at(window)); window == press.Reach {
			return
		}
	}
}

func (s *Side) recommend(share float64) {
	n := len(s.Samples)
	if n < fewest {
		return
	}
	// ranked is the window for the k shortest samples.
	ranked := func(k int) time.Duration {
		switch {
		case k < 1:
			return 0
		case k > n:
			return press.Reach
		}
		return min(forgiving(s.Samples[k-1].By), press.Reach)
	}
	needed := ranked(int(math.Ceil(share*float64(n) - 1e-9))) // or 0.55 of 100 would be 56
	low, high := ranks(n, share)
	s.Advice = &Advice{Point: s.at(min(needed, Longest)), Capped: needed > Longest, Low: ranked(low), High: ranked(high)}
	// Only a miss inside the window shows that an unknown one is shorter.
	s.Advice.Keep = s.Current.Window >= s.Advice.Window || !s.Current.exact() && s.Advice.Saved == 0
}

// ranks says between which of n sorted samples, counted from 1, the true quantile
// lies. The number of samples below it is binomial whatever their distribution.
// A rank of 0 or n+1 means that the samples give no bound.
func ranks(n int, share float64) (low, high int) {
	if share == 1 {
		return n, n + 1
	}
	atMost := 0.0 // the chance of k samples or fewer below the quantile
	for k := range n {
		atMost += math.Exp(logChoose(n, k) + float64(k)*math.Log(share) + float64(n-k)*math.Log1p(-share))
		if atMost <= doubt {
			low = k + 1
		} else if atMost >= 1-doubt {
			return low, k + 1
		}
	}
	return low, n + 1
}

// Advised is the window for the game to have, which is never shorter than the one it had.
// It is false with too few samples, or if the game should keep a window whose length is in doubt.
func (s *Side) Advised() (time.Duration, bool) {
	switch {
	case s.Advice == nil:
		return 0, false
	case s.Current.Source == Mixed && s.Current.Window > Longest:
		return 0, false // it may have been only a trial
	case s.Advice.Keep:
		return s.Current.Window, s.Current.exact()
	}
	return s.Advice.Window, true
}
