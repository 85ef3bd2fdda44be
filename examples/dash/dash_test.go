package main

import (
	"math"
	"testing"

	"github.com/coyote/coyote"
)

func TestDashIsLevelAndComesOncePerFlight(t *testing.T) {
	world, p := start()
	for tick := range 15 {
		p.update(world, coyote.Input{Pressed: tick == 0, Held: true}, false)
	}
	from := p.Pos
	for range 9 {
		p.update(world, coyote.Input{}, true)
	}
	if d := p.Pos.Sub(from); d.Y != 0 || math.Abs(d.X-dashSpeed*dashTime.Seconds()) > 0.001 {
		t.Errorf("the dash moved by %v, want 63 px straight ahead", d)
	}
	if p.update(world, coyote.Input{}, true); p.Driven() {
		t.Error("dashed twice without landing")
	}
}

func TestBlowFreezesThenThrowsBackWhateverIsPressed(t *testing.T) {
	world, p := start()
	right := coyote.Input{Move: 1}
	p.update(world, right, true)
	p.hit()
	at := p.Pos
	for tick := range 6 {
		if p.update(world, right, true); p.Pos != at {
			t.Fatalf("moved on tick %d of the hit-stop", tick)
		}
	}
	for tick := range 15 {
		if p.update(world, right, true); p.Pos.X >= at.X {
			t.Fatalf("not thrown back on tick %d of the stun", tick)
		}
		at = p.Pos
	}
}

func TestPitIsTooWideWithoutADash(t *testing.T) {
	for press := range 40 {
		world, p := start()
		for tick := range 120 {
			p.update(world, coyote.Input{Move: 1, Pressed: tick == press, Held: tick >= press}, false)
		}
		if p.OnFloor {
			t.Errorf("a jump on tick %d crossed it", press)
		}
	}
}
