package coyote_test

import (
	"math"
	"testing"
	"time"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/jump"
)

const ms = time.Millisecond

var (
	rates = []time.Duration{30, 60, 120, 144, 240}

	idle  = coyote.Input{}
	press = coyote.Input{Pressed: true, Held: true}
	hold  = coyote.Input{Held: true}
	right = coyote.Input{Move: 1}
	left  = coyote.Input{Move: -1}

	ground = block(-2000, 0, 4000, 16)
	ledge  = block(-200, 0, 210, 16) // ends 10 px right of the spawn
)

func vec(x, y float64) collide.Vec { return collide.Vec{X: x, Y: y} }

func block(x, y, w, h float64) collide.Shape { return collide.Shape{Box: collide.XYWH(x, y, w, h)} }

func oneWay(s collide.Shape) collide.Shape {
	s.Kind = collide.OneWay
	return s
}

func polygon(xy ...float64) collide.Shape {
	var s collide.Shape
	for i := 0; i < len(xy); i += 2 {
		s.Points = append(s.Points, vec(xy[i], xy[i+1]))
	}
	return s
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// A game is a character with its feet at 0, 0 in a world, and a log of its play.
type game struct {
	*coyote.Character
	t     *testing.T
	world *collide.World
	dt    time.Duration

	top   float64 // the highest that the feet have been, as a height above 0
	jumps []jump.Result
	drops []jump.Reason
}

// newGame plays at 60 Hz with a 45 px jump that rises for 300 ms, a shortest
// hop of 11 px, a run of 120 px/s, both windows 100 ms and no other help.
// The shapes get the IDs 1, 2 and so on.
func newGame(t *testing.T, shapes ...collide.Shape) *game {
	tuning := must(coyote.Preset("plain"))
	tuning.Run.Speed = 120
	tuning.Jump = coyote.JumpTuning{Height: 45, MinHeight: 11, RiseTime: 300 * ms, Coyote: 100 * ms, Buffer: 100 * ms, AirHeight: 1}
	tuning.Lift = coyote.DefaultTuning().Lift
	g := &game{Character: must(coyote.New(tuning, vec(0, 0))), t: t, world: new(collide.World), dt: time.Second / 60}
	for _, s := range shapes {
		must(g.world.Add(s))
	}
	return g
}

// set takes keys and values in turn.
func (g *game) set(pairs ...string) *game {
	g.t.Helper()
	tuning := g.Tuning()
	for i := 0; i < len(pairs); i += 2 {
		if err := tuning.Set(pairs[i], pairs[i+1]); err != nil {
			g.t.Fatal(err)
		}
	}
	return g.tune(tuning)
}

func (g *game) tune(tuning coyote.Tuning) *game {
	g.t.Helper()
	if err := g.SetTuning(tuning); err != nil {
		g.t.Fatal(err)
	}
	return g
}

func (g *game) tick(in coyote.Input) coyote.Events {
	g.world.Step(g.dt)
	ev := g.Update(g.world, g.dt, in)
	g.top = max(g.top, -g.Pos.Y)
	if ev.Jump.Jumped() {
		g.jumps = append(g.jumps, ev.Jump)
	}
	if ev.Jump.Dropped != 0 {
		g.drops = append(g.drops, ev.Jump.Dropped)
	}
	return ev
}

func (g *game) ticks(n int, in coyote.Input) {
	for range n {
		g.tick(in)
	}
}

// until ticks up to and including the first tick that is done, and counts them.
func (g *game) until(in coyote.Input, done func(coyote.Events) bool) int {
	g.t.Helper()
	for n := 1; n < 5000; n++ {
		if done(g.tick(in)) {
			return n
		}
	}
	g.t.Fatalf("never got there: at %v", g.Pos)
	return 0
}

func landed(ev coyote.Events) bool    { return ev.Landed }
func leftFloor(ev coyote.Events) bool { return ev.LeftFloor }

// fallUntil falls until a press on the next tick would be that many ticks early.
func (g *game) fallUntil(early int) {
	g.t.Helper()
	ghost, hero := *g, *g.Character
	ghost.Character = &hero
	g.ticks(ghost.until(idle, landed)-early, idle)
}

func (g *game) wantJumps(want ...jump.Source) {
	g.t.Helper()
	ok := len(g.jumps) == len(want)
	for i := 0; ok && i < len(want); i++ {
		ok = g.jumps[i].From == want[i]
	}
	if !ok {
		g.t.Errorf("at %v a tick, jumps are %q; want them from %v", g.dt, g.jumps, want)
	}
}

func (g *game) wantDrop(want jump.Reason) {
	g.t.Helper()
	if len(g.drops) != 1 || g.drops[0] != want {
		g.t.Errorf("at %v a tick, drops are %v; want one, %v", g.dt, g.drops, want)
	}
}

func (g *game) want(what string, got, want, tolerance float64) {
	g.t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		g.t.Errorf("at %v a tick, %s is %v; want %v ± %v", g.dt, what, got, want, tolerance)
	}
}

// atEachRate runs a test at every tick rate.
func atEachRate(t *testing.T, shapes []collide.Shape, test func(*game)) {
	for _, hz := range rates {
		g := newGame(t, shapes...)
		g.dt = time.Second / hz
		test(g)
	}
}
