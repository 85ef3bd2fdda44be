package report

import (
	"cmp"
	"fmt"
	"hash/maphash"
	"io"
	"math"
	"slices"

	"github.com/coyote/coyote/internal/presslog"
	"github.com/coyote/coyote/internal/recording"
)

var printSeed = maphash.MakeSeed()

// fingerprint sums up what was played, however the file was saved.
type fingerprint struct {
	rows    int
	sum     uint64 // of all rows so far
	opening uint64 // the sum at the first press; zero before it

	watch func(sum uint64) // if not nil, is told the sum after each row
}

func (f *fingerprint) add(n uint64) {
	f.sum = (f.sum^f.sum>>29^n)*0x9e3779b97f4a7c15 + 1
}

func (f *fingerprint) addFlags(flags ...bool) {
	var bits uint64
	for _, set := range flags {
		if bits <<= 1; set {
			bits++
		}
	}
	f.add(bits)
}

// addTick adds what a recording has beyond a row, and comes before addRow.
func (f *fingerprint) addTick(t *recording.Tick) {
	f.addFlags(t.In.Held, t.In.Down)
	for _, x := range [...]float64{t.In.Move, t.To.X, t.To.Y} {
		f.add(math.Float64bits(x))
	}
	if t.Hero != nil {
		f.add(maphash.Comparable(printSeed, t.Hero.Tuning().Jump))
	}
	if t.Changes != nil {
		f.add(maphash.Bytes(printSeed, t.Changes))
	}
}

func (f *fingerprint) addRow(row presslog.Row) {
	f.rows++
	f.add(uint64(row.Time))
	f.addFlags(row.OnFloor, row.Pressed, row.Jumped, row.Launched, row.Restart)
	if row.Pressed && f.opening == 0 {
		f.opening = f.sum
	}
	if f.watch != nil {
		f.watch(f.sum)
	}
}

// dropRepeats leaves out, with a warning, each run that is a copy or the start
// of another: every download from the playground holds all the play so far.
func (r *Report) dropRepeats(runs []*run) []*run {
	alike := map[uint64][]*run{}
	for _, run := range runs {
		alike[run.print.opening] = append(alike[run.print.opening], run)
	}
	within := map[*run]*run{}
	for _, group := range alike {
		findRepeats(group, within)
	}
	return slices.DeleteFunc(runs, func(part *run) bool {
		whole, repeated := within[part]
		if repeated {
			what := "an earlier part"
			if part.print.rows == whole.print.rows {
				what = "a copy"
			}
			r.Warnings = append(r.Warnings, fmt.Sprintf("%s: is %s of %s, so its presses count once", part.Name, what, whole.Name))
		}
		return repeated
	})
}

// findRepeats notes in within the longest run that holds each repeat.
// The runs are the same up to their first press, so there are seldom two.
func findRepeats(runs []*run, within map[*run]*run) {
	slices.SortStableFunc(runs, func(a, b *run) int { return cmp.Compare(b.print.rows, a.print.rows) })
	open := map[uint64][]*run{} // those not yet placed, by their last sum
	for _, r := range runs {
		open[r.print.sum] = append(open[r.print.sum], r)
	}
	for _, whole := range runs {
		if within[whole] != nil {
			continue
		}
		claim := func(sum uint64) {
			for _, part := range open[sum] {
				if part != whole {
					within[part] = whole
				}
			}
			delete(open, sum)
		}
		// Reading a file again spares keeping a sum for every row of every file.
		if claim(whole.print.sum); len(open) > 0 && whole.input.regular {
			again := run{input: whole.input, print: fingerprint{watch: claim}}
			_ = again.read(false, io.Discard) // a file that has since gone shows no repeats
		}
	}
}
