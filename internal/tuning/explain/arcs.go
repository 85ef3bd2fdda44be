package explain

import (
	"math"
	"slices"
	"time"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/jump"
)

// Arcs are running jumps off a ledge. They start from 0, 0, the last spot where
// the feet are on it.
type Arcs struct {
	Hz   float64 `json:"hz"`
	Full Jump    `json:"full"`
	Hop  Jump    `json:"hop"`  // the shortest tap
	Late Jump    `json:"late"` // on the last tick of coyote time
}

// Fly plays the arcs of a tuning, in ticks of dt.
func Fly(t coyote.Tuning, dt time.Duration) (Arcs, error) {
	r, err := newTrial(t, dt)
	if err != nil {
		return Arcs{}, err
	}
	ledge := floors(-far, r.edge())
	r.hero.Update(ledge, dt, coyote.Input{})
	r.hero.Vel.X = t.Run.Speed

	path := [][2]float32{{0, 0}}
	fly := func(held bool) Jump {
		j := r.jump(ledge, 1, held)
		j.Path = slices.Concat(path, j.Path)
		return j
	}
	a := Arcs{Hz: math.Round(1 / dt.Seconds()), Full: fly(true), Hop: fly(false)}

	// Run on for as long as a press would still jump back up to the ledge.
	for next := r.hero; ; r.hero = next {
		next.Update(ledge, dt, coyote.Input{Move: 1})
		late := next
		if late.Update(ledge, dt, coyote.Input{Move: 1, Pressed: true, Held: true}).Jump.From != jump.Ground ||
			next.OnFloor || next.Pos.Y >= a.Full.Height {
			break
		}
		path = append(path, point(next.Pos))
	}
	a.Late = fly(true)
	return a, nil
}
