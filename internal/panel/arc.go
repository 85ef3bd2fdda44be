package panel

import (
	"math"
	"time"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/jump"
)

// maxFlight is how many ticks of a jump are followed.
const maxFlight = 3000

// arcs are running jumps off a ledge, flown by a real character. They start
// from 0, 0, the last spot where its feet are on the ledge.
type arcs struct {
	Hz   float64 `json:"hz"`
	Full arc     `json:"full"`
	Hop  arc     `json:"hop"`  // the shortest tap
	Late arc     `json:"late"` // on the last tick of coyote time
}

type arc struct {
	Path   [][2]float32 `json:"path"`   // px, one point a tick, with y up
	Height float64      `json:"height"` // px above the ledge
	Reach  float64      `json:"reach"`  // px, where it is level with the ledge again
	Time   float64      `json:"time"`   // ms from the press until then
}

func simulate(t coyote.Tuning, dt time.Duration) (arcs, error) {
	const runUp = 2 // ticks
	stride := t.Run.Speed * dt.Seconds()
	hero, err := coyote.New(t, collide.Vec{X: -runUp * stride})
	if err != nil {
		return arcs{}, err
	}
	var world collide.World
	length := runUp*stride + t.Body.Width + 16
	if _, err := world.Add(collide.Shape{Box: collide.XYWH(0.01-t.Body.Width/2-length, 0, length, 16)}); err != nil {
		return arcs{}, err
	}
	run := coyote.Input{Move: 1}
	hero.Vel.X = t.Run.Speed
	for range runUp {
		hero.Update(&world, dt, run)
	}

	start := [][2]float32{{0, 0}}
	a := arcs{Hz: math.Round(1 / dt.Seconds())}
	a.Full = fly(*hero, &world, dt, true, start)
	a.Hop = fly(*hero, &world, dt, false, start)

	// Run on for as long as a press would still jump back up to the ledge.
	path, last := start, *hero
	for range maxFlight {
		hero.Update(&world, dt, run)
		trial := *hero
		if trial.Update(&world, dt, coyote.Input{Move: 1, Pressed: true, Held: true}).Jump.From != jump.Ground ||
			hero.OnFloor || hero.Pos.Y >= a.Full.Height {
			break
		}
		path, last = append(path, point(hero.Pos)), *hero
	}
	a.Late = fly(last, &world, dt, true, path)
	return a, nil
}

// fly presses jump, and adds to path until hero is back at the ledge's level.
func fly(hero coyote.Character, world *collide.World, dt time.Duration, hold bool, path [][2]float32) arc {
	a := arc{Path: path}
	for tick := range maxFlight {
		from := hero.Pos
		hero.Update(world, dt, coyote.Input{Move: 1, Pressed: tick == 0, Held: hold})
		to, share := hero.Pos, 1.0
		down := hero.Vel.Y >= 0 && to.Y >= 0 || hero.OnFloor
		if down && from.Y < 0 && to.Y > 0 {
			share = from.Y / (from.Y - to.Y)
			to = collide.Vec{X: from.X + (to.X-from.X)*share}
		}
		a.Path = append(a.Path, point(to))
		a.Height, a.Reach, a.Time = max(a.Height, -to.Y), to.X, (float64(tick)+share)*millis(dt)
		if down {
			break
		}
	}
	return a
}

func point(p collide.Vec) [2]float32 { return [2]float32{float32(p.X), float32(-p.Y)} }
