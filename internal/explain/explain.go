// Package explain puts a tuning in a designer's terms. Every figure comes from
// playing a character, never from a second formula.
package explain

import (
	"fmt"
	"io"
	"sort"
	"text/tabwriter"
	"time"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/internal/tunetext"
)

const (
	longestFlight = time.Minute
	widestGap     = 1 << 21 // px; more than the longest jump at the highest speed
	far           = 4e6     // px
)

// Figures is what a tuning does at one tick rate. Lengths are in px.
type Figures struct {
	Hz                       int
	CoyoteTicks, BufferTicks int
	Full, Shortest           Jump
	Gap, GapWithCoyote       int
}

// Jump is a standing jump on level ground.
type Jump struct {
	Height  float64
	AirTime time.Duration
}

// Measure plays a tuning at hz ticks a second.
func Measure(t coyote.Tuning, hz int) (Figures, error) {
	hero, err := coyote.New(t, collide.Vec{})
	if err != nil {
		return Figures{}, err
	}
	r := rig{hero: *hero, dt: time.Second / time.Duration(hz)}
	f := Figures{Hz: hz, Full: r.jump(true), Shortest: r.jump(false)}
	if f.Full.AirTime >= longestFlight {
		return Figures{}, fmt.Errorf("a jump lasts more than %v; raise jump.max_fall, or set it to 0 for no cap", longestFlight)
	}

	// Air jumps would hide where the windows end.
	t.Jump.AirJumps = 0
	if err := r.hero.SetTuning(t); err != nil {
		return Figures{}, err
	}
	f.CoyoteTicks, f.BufferTicks = r.coyoteTicks(), r.bufferTicks()
	f.Gap = r.gap(0)
	f.GapWithCoyote = f.Gap
	// The latest press is not always the best: in a long window, too much height is lost.
	for late, step := f.CoyoteTicks, 1+f.CoyoteTicks/32; late > 0; late -= step {
		f.GapWithCoyote = max(f.GapWithCoyote, r.gap(late))
	}
	return f, nil
}

// Write prints the figures and any warnings.
func Write(w io.Writer, t coyote.Tuning, f Figures) error {
	out := tabwriter.NewWriter(w, 0, 0, 3, ' ', 0)
	window := func(d time.Duration, ticks int, way string) string {
		switch ticks {
		case 0:
			return fmt.Sprintf("%v: no %s press jumps", d, way)
		case 1:
			return fmt.Sprintf("%v: a press up to 1 tick %s still jumps", d, way)
		}
		return fmt.Sprintf("%v: a press up to %d ticks %s still jumps", d, ticks, way)
	}
	fmt.Fprintf(out, "At %d ticks a second:\n", f.Hz)
	fmt.Fprintf(out, "  Coyote time\t%s\n", window(t.Jump.Coyote, f.CoyoteTicks, "late"))
	fmt.Fprintf(out, "  Jump buffer\t%s\n", window(t.Jump.Buffer, f.BufferTicks, "early"))
	fmt.Fprintf(out, "  Full jump\t%v\n", f.Full)
	fmt.Fprintf(out, "  Shortest hop\t%v\n", f.Shortest)
	fmt.Fprintf(out, "  Widest gap\t%d px with coyote time, %d px without\n", f.GapWithCoyote, f.Gap)
	for _, warning := range tunetext.Warnings(t) {
		fmt.Fprintf(out, "Warning: %s\n", warning)
	}
	return out.Flush()
}

func (j Jump) String() string {
	return fmt.Sprintf("%.1f px high, %v in the air", j.Height, j.AirTime.Round(time.Millisecond))
}

// A rig makes trials on copies of a character whose feet are at 0, 0.
type rig struct {
	hero coyote.Character
	dt   time.Duration
}

// floors returns a world with level ground between each pair of x values.
func floors(edges ...float64) *collide.World {
	w := new(collide.World)
	for i := 0; i < len(edges); i += 2 {
		if _, err := w.Add(collide.Shape{Box: collide.XYWH(edges[i], 0, edges[i+1]-edges[i], far)}); err != nil {
			panic(err) // every edge is within far
		}
	}
	return w
}

func (r rig) jump(held bool) (j Jump) {
	ground := floors(-far, far)
	for j.AirTime < longestFlight && (j.AirTime == 0 || !r.hero.OnFloor) {
		r.hero.Update(ground, r.dt, coyote.Input{Pressed: j.AirTime == 0, Held: held})
		j.Height, j.AirTime = max(j.Height, -r.hero.Pos.Y), j.AirTime+r.dt
	}
	return j
}

// coyoteTicks takes the floor away and presses later and later.
func (r rig) coyoteTicks() int {
	void := floors()
	r.hero.Update(void, r.dt, coyote.Input{Supported: true})
	return r.count(void, coyote.Input{Pressed: true})
}

// bufferTicks presses in the air and gives a floor later and later.
func (r rig) bufferTicks() int {
	void := floors()
	r.hero.Update(void, r.dt, coyote.Input{Pressed: true})
	return r.count(void, coyote.Input{Supported: true})
}

// count is for how many ticks from now the input would give a jump.
func (r rig) count(w *collide.World, in coyote.Input) (ticks int) {
	for trial := r.hero; trial.Update(w, r.dt, in).Jump.Jumped(); trial = r.hero {
		r.hero.Update(w, r.dt, coyote.Input{})
		ticks++
	}
	return ticks
}

// gap is the widest gap crossed at full speed, with a press that many ticks
// after the last one on the very edge.
func (r rig) gap(late int) int {
	t := r.hero.Tuning()
	edge := 0.01 - t.Body.Width/2
	return sort.Search(widestGap, func(narrower int) bool {
		hero, world := r.hero, floors(-far, edge, edge+float64(narrower+1), far)
		hero.Vel.X = t.Run.Speed
		for tick := range int(longestFlight / r.dt) {
			hero.Update(world, r.dt, coyote.Input{Move: 1, Pressed: tick == late, Held: true})
			if tick >= late && (hero.OnFloor || hero.Vel.Y > 0 && hero.Pos.Y > t.Assist.Ledge) {
				break
			}
		}
		return !hero.OnFloor || hero.Box().Max.X < edge+float64(narrower+1)
	})
}
