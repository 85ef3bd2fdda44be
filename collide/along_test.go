package collide_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/coyote/coyote/collide"
)

func sensor(s collide.Shape) collide.Shape {
	s.Kind, s.Tag = collide.Sensor, 1
	return s
}

func TestAlongAgreesWithFineSampling(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	some := func(size float64) float64 { return (random.Float64() - 0.5) * size }
	found := 0
	for range 2000 {
		g := collide.Grid{Origin: vec(-160, -160), Cell: vec(16, 16), Cols: 20, Cells: make([]uint16, 400), Tiles: [][]collide.Shape{nil, {sensor(polygon(0, 16, 8, 0, 16, 16))}}}
		g.Cells[random.IntN(400)], g.Cells[random.IntN(400)] = 1, 1
		w := world(t, sensor(polygon(some(300), some(300), some(300), some(300))), block(-500, -500, 1000, 1000))
		if _, err := w.AddGrid(g); err != nil {
			t.Fatal(err)
		}
		box, move := collide.XYWH(some(300), some(300), 12, 20), vec(some(600), some(600)*float64(random.IntN(2)))
		sampled := func(box collide.Rect) bool {
			for i := range 601 {
				if w.Touches(box.Add(move.Scale(float64(i)/600)), 1) {
					return true
				}
			}
			return false
		}
		// Samples are half a pixel apart, so a box that much larger leaves no gap.
		if got := len(slices.Collect(w.Along(box, move, 1))) > 0; got && !sampled(box.Grow(0.5)) || !got && sampled(box) {
			t.Fatalf("%v along %v: got %t", box, move, got)
		} else if got {
			found++
		}
	}
	if found < 200 || found > 1800 {
		t.Errorf("%d of the moves met a sensor, which tests little", found)
	}
}

func TestCrossedFollowsTheBendOfAMove(t *testing.T) {
	// The body lands at x=50 and slides to 200. A straight line would hit the first sensor and miss the second.
	w, b := world(t, sensor(block(120, -45, 4, 4)), sensor(block(70, -2, 1, 1)), block(-500, 0, 1000, 16)), body(0, -50)
	b.Vel = vec(200, 200)
	b.MoveAndSlide(w, time.Second)
	if got := slices.Collect(b.Crossed(w, 1)); len(got) != 1 || got[0].ID != 2 {
		t.Errorf("crossed %v, want only the second sensor", got)
	}
}

func TestCrossedMeetsASensorThatFliesThrough(t *testing.T) {
	w, b := world(t, sensor(block(-50, -10, 1, 1))), body(0, 0)
	w.SetVelocity(1, vec(6000, 0))
	for tick, want := range []int{1, 0} {
		w.Step(dt)
		b.MoveAndSlide(w, dt)
		if got := slices.Collect(b.Crossed(w, 1)); len(got) != want {
			t.Errorf("tick %d: crossed %v", tick, got)
		}
	}
}
