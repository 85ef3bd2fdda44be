package explain

import (
	"fmt"
	"sort"
	"time"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/collide"
)

const (
	longestFlight = time.Minute
	widestGap     = 1 << 21 // px; more than the longest jump at the highest speed
	far           = 4e6     // px
)

// Jump is one jump, followed until the feet are back at y = 0.
type Jump struct {
	Path   [][2]float32 `json:"path"`   // px, one point a tick, with y up
	Height float64      `json:"height"` // px
	Reach  float64      `json:"reach"`  // px, the x at which it ends
	Time   float64      `json:"time"`   // ms from the press until then

	AirTime time.Duration `json:"-"` // Time, up to the end of its last tick
}

func (j Jump) String() string {
	return fmt.Sprintf("%.1f px high, %v in the air", j.Height, j.AirTime.Round(time.Millisecond))
}

// A trial plays copies of a character whose feet are at 0, 0.
type trial struct {
	hero coyote.Character
	dt   time.Duration
}

func newTrial(t coyote.Tuning, dt time.Duration) (trial, error) {
	hero, err := coyote.New(t, collide.Vec{})
	if err != nil {
		return trial{}, err
	}
	return trial{*hero, dt}, nil
}

// edge is where a ledge ends if the character is only just on it.
func (r trial) edge() float64 { return 0.01 - r.hero.Size.X/2 }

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

func (r trial) jump(w *collide.World, stick float64, held bool) (j Jump) {
	for down := false; !down && j.AirTime < longestFlight; j.AirTime += r.dt {
		from := r.hero.Pos
		r.hero.Update(w, r.dt, coyote.Input{Move: stick, Pressed: j.AirTime == 0, Held: held})
		to, share := r.hero.Pos, 1.0
		down = r.hero.Vel.Y >= 0 && to.Y >= 0 || r.hero.OnFloor
		if down && from.Y < 0 && to.Y > 0 {
			share = from.Y / (from.Y - to.Y)
			to = collide.Vec{X: from.X + (to.X-from.X)*share}
		}
		j.Path = append(j.Path, point(to))
		j.Height, j.Reach, j.Time = max(j.Height, -to.Y), to.X, 1000*(j.AirTime.Seconds()+share*r.dt.Seconds())
	}
	return j
}

func point(p collide.Vec) [2]float32 { return [2]float32{float32(p.X), float32(-p.Y)} }

// coyoteTicks takes the floor away and presses later and later.
func (r trial) coyoteTicks() int {
	void := floors()
	r.hero.Update(void, r.dt, coyote.Input{Supported: true})
	return r.count(void, coyote.Input{Pressed: true})
}

// bufferTicks presses in the air and gives a floor later and later.
func (r trial) bufferTicks() int {
	void := floors()
	r.hero.Update(void, r.dt, coyote.Input{Pressed: true})
	return r.count(void, coyote.Input{Supported: true})
}

// count is for how many ticks from now the input would give a jump.
func (r trial) count(w *collide.World, in coyote.Input) (ticks int) {
	for trial := r.hero; trial.Update(w, r.dt, in).Jump.Jumped(); trial = r.hero {
		r.hero.Update(w, r.dt, coyote.Input{})
		ticks++
	}
	return ticks
}

// gap is the widest gap crossed at full speed, with a press that many ticks
// after the last one on the very edge.
func (r trial) gap(late int) int {
	t := r.hero.Tuning()
	edge := r.edge()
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
