package playground

import (
	"errors"
	"io"
	"sort"
	"time"

	"github.com/coyote/coyote/internal/analysis/recording"
	"github.com/coyote/coyote/internal/analysis/report"
)

// contents is what a replay must know of a recording before it has played it.
type contents struct {
	ticks  int
	length time.Duration
	end    error // why it stops short; nil for a whole one

	// As `coyote report` judges them, so that the two agree.
	saves, misses presses
}

// presses are in order, each timed from the start of its tick.
type presses []report.Press

// before is how many have been played by now.
func (p presses) before(now time.Duration) int {
	return sort.Search(len(p), func(i int) bool { return p[i].Time >= now })
}

func rewind(file io.ReadSeeker) (*recording.Reader, error) {
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return nil, err
	}
	return recording.NewReader(file)
}

// survey reads a recording through without simulating it.
func survey(file io.ReadSeeker) (c contents, err error) {
	reader, err := rewind(file)
	if err != nil {
		return c, err
	}
	for _, p := range report.Presses(reader) {
		switch p.Outcome {
		case report.SavedLate, report.SavedEarly:
			c.saves = append(c.saves, p)
		case report.MissedLate, report.MissedEarly:
			c.misses = append(c.misses, p)
		}
	}

	if reader, err = rewind(file); err != nil {
		return c, err
	}
	t, err := reader.Next()
	for ; err == nil; t, err = reader.Next() {
		c.ticks++
		c.length += t.Dt
	}
	if !errors.Is(err, io.EOF) {
		c.end = err
	}
	if c.ticks == 0 {
		return c, errors.Join(errors.New("there are no ticks to show"), c.end)
	}
	return c, nil
}
