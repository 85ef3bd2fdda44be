package coyote_test

import (
	"math"
	"testing"
	"time"

	"github.com/coyote/coyote"
)

func TestEachPressReachesExactlyOneTick(t *testing.T) {
	for _, rate := range []struct{ fps, hz, every int }{{120, 30, 7}, {120, 30, 4}, {30, 120, 1}, {144, 60, 5}, {60, 60, 1}} {
		clock := coyote.Clock{Tick: time.Second / time.Duration(rate.hz)}
		var made, seen, ticks int
		for frame := range 2 * rate.fps {
			in := coyote.Input{Pressed: frame < rate.fps && frame%rate.every == 0}
			if in.Pressed {
				made++
			}
			for in := range clock.Advance(time.Second/time.Duration(rate.fps), in) {
				if ticks++; in.Pressed {
					seen++
				}
			}
		}
		if seen != made || ticks != 2*rate.hz {
			t.Errorf("%+v: %d of %d presses arrived, in %d ticks", rate, seen, made, ticks)
		}
	}
}

func TestTwoPressesInOneTickAreBothDelivered(t *testing.T) {
	clock, seen := coyote.Clock{Tick: 40 * ms}, 0
	for _, in := range []coyote.Input{press, idle, press, idle, idle, idle, idle, idle} {
		for in := range clock.Advance(10*ms, in) {
			if in.Pressed {
				seen++
			}
		}
	}
	if seen != 2 {
		t.Errorf("%d of 2 presses arrived", seen)
	}
}

func TestPauseSwallowsPressesAndAgesNothing(t *testing.T) {
	g := newGame(t, ledge)
	g.until(right, leftFloor)
	g.tick(right)
	before := g.CoyoteLeft()

	clock := coyote.Clock{Tick: g.dt, Paused: true}
	frame := func(in coyote.Input) {
		for in := range clock.Advance(g.dt, in) {
			g.tick(in)
		}
	}
	for range 3 {
		frame(press)
		frame(idle)
	}
	if g.CoyoteLeft() != before || before == 0 {
		t.Errorf("coyote time went from %v to %v", before, g.CoyoteLeft())
	}
	clock.Paused = false
	frame(press)
	frame(hold)
	g.wantJumps()
	if frame(press); len(g.jumps) != 1 {
		t.Error("a fresh press after the pause did not jump")
	}
}

func TestFractionAndStalls(t *testing.T) {
	clock, ticks := coyote.Clock{Tick: 20 * ms}, 0
	for _, frame := range []time.Duration{time.Hour, -time.Hour, 5 * ms} {
		for range clock.Advance(frame, idle) {
			ticks++
		}
	}
	if ticks != 12 || math.Abs(clock.Fraction()-0.75) > 1e-9 {
		t.Errorf("%d ticks and %v of the next; want 255 ms in all", ticks, clock.Fraction())
	}
}
