package collide_test

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/coyote/coyote/collide"
)

func TestFloorAngleIncludesItself(t *testing.T) {
	for _, limit := range []float64{10, 30, 45, 60, 80} {
		for slope, want := range map[float64]bool{limit: true, limit + 0.1: false} {
			w, b := world(t, ramp(0, 0, 400, slope)), body(200, -1300)
			b.FloorAngle, b.Vel.Y = limit, 1e5
			b.MoveAndSlide(w, time.Second)
			// A body that slides off the foot of the ramp has nothing else to land on.
			if b.OnFloor != want || b.OnWall == want {
				t.Errorf("limit %v°, slope %v°: floor %t, wall %t", limit, slope, b.OnFloor, b.OnWall)
			}
		}
	}
}

func TestStopsOnSlopeUnlessToldToSlide(t *testing.T) {
	w := world(t, ramp(0, 0, 400, 30))
	for _, slide := range []bool{false, true} {
		b := body(300, -180)
		b.SlideOnSlope = slide
		for range 60 {
			b.Vel.Y += 980 * dt.Seconds()
			b.MoveAndSlide(w, dt)
		}
		if !b.OnFloor || (b.Pos.X == 300) == slide || b.Pos.X > 300 || !near(b.Floor.Normal.X, -0.5, 1e-9) {
			t.Errorf("SlideOnSlope %t: ended as %+v", slide, b)
		}
	}
}

func TestSeamsCannotBeFelt(t *testing.T) {
	w := tiles(t,
		`                              `,
		`          /######\            `,
		`         /########\           `,
		`        /##########\   /\     `,
		`##############################`)
	for _, speed := range []float64{7, 60, 120, 333, 960} {
		for _, way := range []float64{1, -1} {
			b := body(240-232*way, 64)
			walk(w, &b, 0, 1)
			for tick := 0; math.Abs(b.Pos.X-240) <= 232 && (b.Pos.X-240)*way < 210; tick++ {
				x := b.Pos.X
				walk(w, &b, speed*way, 1)
				if !b.OnFloor || b.OnWall || (b.Pos.X-x)*way < speed/60/2-1e-3 {
					t.Fatalf("%v px/s, tick %d: snagged or left the floor: %+v", speed*way, tick, b)
				}
			}
		}
	}
}

func TestSlidesDownATiledWallWithoutLanding(t *testing.T) {
	w := tiles(t, " #", " #", " #", " #", " #", " #")
	b := body(10, 32)
	for range 12 {
		b.Vel = vec(256, 256) // 4 px a tick, so the feet stop exactly on seams
		b.MoveAndSlide(w, time.Second/64)
		if b.OnFloor || !b.OnWall || b.Pos.X != 10 {
			t.Fatalf("caught on a seam: %+v", b)
		}
	}
	if b.Pos.Y != 80 {
		t.Errorf("slid to y %v; want 80", b.Pos.Y)
	}
}

func TestSnapFollowsStepsUpToItsDepth(t *testing.T) {
	for depth, want := range map[float64]bool{4: true, 4.1: false} {
		w, b := world(t, block(-50, 0, 50, 20), block(0, depth, 100, 20)), body(-10, 0)
		b.Snap = 4
		stayed := true
		for range 20 {
			walk(w, &b, 120, 1)
			stayed = stayed && b.OnFloor
		}
		if stayed != want {
			t.Errorf("step of %v px: stayed on the floor is %t", depth, stayed)
		}
	}
}

func TestOneWayIsNeverFloorWhilePassed(t *testing.T) {
	w, b := world(t, oneWay(block(-50, -30, 100, 8)), block(-50, 0, 100, 8)), body(0, 0)
	b.Vel.Y = -300
	for b.Vel.Y < -20 {
		if walk(w, &b, 0, 1); b.OnFloor || b.OnCeiling {
			t.Fatalf("stopped on the way up: %+v", b)
		}
	}
	if walk(w, &b, 0, 30); !b.OnFloor || b.Pos.Y != -30 || b.Floor.Kind != collide.OneWay {
		t.Errorf("did not land on top: %+v", b)
	}
}

func TestFastShotsNeitherPassNorStick(t *testing.T) {
	random := rand.New(rand.NewPCG(25, 25))
	for _, wall := range []collide.Shape{block(500, -100, 1, 200), block(500, -3000, 16, 6000)} {
		w := world(t, wall)
		for range 1000 {
			b := body(random.Float64()*400, random.Float64()*100-40)
			speed := 5000 + random.Float64()*95000
			for range 10 {
				b.Vel = vec(speed, 0)
				b.MoveAndSlide(w, dt)
			}
			if b.Pos.X != 494 || !b.OnWall {
				t.Fatalf("%v px/s: ended as %+v", speed, b)
			}
			b.Vel = vec(-60, 0)
			if b.MoveAndSlide(w, dt); !near(b.Pos.X, 493, 1e-6) {
				t.Fatalf("%v px/s: stuck to the wall at %v", speed, b.Pos)
			}
		}
	}
}

func TestLongDiagonalShotMeetsOneTile(t *testing.T) {
	g := grid("#")
	g.Cols, g.Cells = 300, make([]uint16, 300*300)
	g.Cells[200*300+200] = 1
	var w collide.World
	if _, err := w.AddGrid(g); err != nil {
		t.Fatal(err)
	}
	for _, from := range []collide.Vec{vec(0, 0), vec(4700, 100), vec(50, 4000), vec(9000, 9000), vec(0, 3204)} {
		box := collide.XYWH(from.X, from.Y, 4, 4)
		if hit, ok := w.Sweep(box, vec(3206, 3206).Sub(from).Scale(2)); !ok || hit.At > 0.5 || hit.At < 0.49 {
			t.Errorf("from %v: hit %t, %+v", from, ok, hit)
		}
	}
}

func TestBodyInsideASolidGetsOutOrSaysSo(t *testing.T) {
	w := world(t, block(0, 0, 200, 200))
	for from, want := range map[collide.Vec]collide.Vec{vec(100, 5): vec(100, 0), vec(-3, 100): vec(-6, 100), vec(100, 215): vec(100, 220)} {
		b := body(from.X, from.Y)
		if b.MoveAndSlide(w, dt); b.Stuck || b.Pos != want {
			t.Errorf("from %v: at %v, stuck %t; want %v", from, b.Pos, b.Stuck, want)
		}
	}
	b := body(100, 100)
	if walk(w, &b, 100, 3); !b.Stuck || b.Pos != vec(100, 100) {
		t.Errorf("buried body ended as %+v", b)
	}
	w.Remove(1)
	if walk(w, &b, 100, 1); b.Stuck || b.Pos.X <= 100 {
		t.Errorf("freed body ended as %+v", b)
	}
}

func TestBadNumbersLeaveTheBodyFinite(t *testing.T) {
	w := tiles(t, "  ", "  ", "##")
	for _, bad := range []float64{math.NaN(), math.Inf(1), math.Inf(-1), 1e300} {
		for i := range 11 {
			b := body(16, 32)
			walk(w, &b, 0, 1)
			*[]*float64{&b.Pos.X, &b.Pos.Y, &b.Vel.X, &b.Vel.Y, &b.Size.X, &b.Size.Y,
				&b.FloorAngle, &b.Snap, &b.StepHeight, &b.LedgeNudge, &b.CornerNudge}[i] = bad
			b.MoveAndSlide(w, dt)
			if sum := b.Pos.Dot(b.Pos) + b.Vel.Dot(b.Vel); math.IsNaN(sum) || math.IsInf(sum, 0) {
				t.Errorf("field %d set to %v: ended as %+v", i, bad, b)
			}
		}
	}
}
