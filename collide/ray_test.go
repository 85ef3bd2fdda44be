package collide_test

import (
	"testing"

	"github.com/coyote/coyote/collide"
)

func TestRayStopsAtAWallEvenAlongASeam(t *testing.T) {
	w := tiles(t, "  ##  ", "  ##  ", "  ##  ")
	for _, c := range []struct{ from, to, point, normal collide.Vec }{
		{vec(0, 20), vec(96, 20), vec(32, 20), vec(-1, 0)},
		{vec(0, 32), vec(96, 32), vec(32, 32), vec(-1, 0)},
		{vec(96, 16), vec(0, 16), vec(64, 16), vec(1, 0)},
		{vec(48, -30), vec(48, 90), vec(48, 0), vec(0, -1)},
		{vec(48, 90), vec(48, -30), vec(48, 48), vec(0, 1)},
		{vec(16, 0), vec(80, 64), vec(32, 16), vec(-1, 0)},
	} {
		hit, ok := w.Ray(c.from, c.to, collide.Filter{})
		if !ok || !near(hit.Point.X, c.point.X, 1e-5) || !near(hit.Point.Y, c.point.Y, 1e-5) || hit.Normal != c.normal || hit.ID != 1 {
			t.Errorf("from %v to %v: %+v, %v", c.from, c.to, hit, ok)
		}
	}
	if hit, ok := w.Ray(vec(0, 0), vec(96, 0), collide.Filter{}); ok {
		t.Errorf("skimming the top meets %+v", hit)
	}
	for _, from := range []collide.Vec{vec(40, 8), vec(40, 16)} {
		if hit, _ := w.Ray(from, from.Add(vec(50, 0)), collide.Filter{}); !hit.Inside {
			t.Errorf("starting at %v in the rock gives %+v", from, hit)
		}
	}
}

func tagged(s collide.Shape, tag collide.Tag) collide.Shape {
	s.Tag = tag
	return s
}

func TestFiltersLeaveShapesOutOfRaysSweepsAndMoves(t *testing.T) {
	w := world(t, tagged(block(-50, 10, 100, 4), 1), oneWay(block(-50, 30, 100, 4)), block(-50, 50, 100, 4), block(-50, 70, 100, 4))
	for floor, filter := range map[float64]collide.Filter{
		10: {Tags: 2}, 30: {Tags: 3}, 50: {Tags: 1, OneWay: true}, 70: {IDs: [4]collide.ID{3, 0, 1, 2}},
	} {
		b := body(0, 0)
		b.Ignore = filter
		ray, _ := w.Ray(b.Pos, vec(0, 100), filter)
		sweep, _ := w.SweepIgnoring(b.Box(), vec(0, 100), filter)
		if walk(w, &b, 0, 60); ray.Point.Y != floor || !near(sweep.At*100, floor, 1e-9) || b.Pos.Y != floor {
			t.Errorf("%+v: the ray ends at %v, the sweep at %v and the body at %v; want %v", filter, ray.Point, sweep.At*100, b.Pos, floor)
		}
	}
}

func TestIgnoredPlatformNeitherPushesNorCarries(t *testing.T) {
	w := world(t, tagged(block(-50, 0, 100, 4), 1), tagged(block(-40, -30, 16, 30), 1), block(-50, 0, 100, 4))
	b := body(0, 0)
	walk(w, &b, 0, 2)
	b.Ignore.Tags = 1
	w.SetVelocity(1, vec(30, -30))
	w.SetVelocity(2, vec(100, 0))
	if walk(w, &b, 0, 60); b.Pos != vec(0, 0) || b.Stuck {
		t.Errorf("it is %+v", b)
	}
}

// holder keeps its world in a field.
type holder struct{ world *collide.World }

func (h holder) Sweep(box collide.Rect, move collide.Vec) (collide.Hit, bool) {
	return h.world.Sweep(box, move)
}
func (h holder) Unwrap() *collide.World { return h.world }

func TestSpaceThatUnwrapsToAWorldCarries(t *testing.T) {
	w, b := world(t, block(-50, 0, 100, 4)), body(0, 0)
	walk(w, &b, 0, 2)
	w.SetVelocity(1, vec(60, 0))
	for range 60 {
		w.Step(dt)
		b.MoveAndSlide(holder{w}, dt)
	}
	if !near(b.Pos.X, 60, 1e-4) {
		t.Errorf("it is at %v", b.Pos)
	}
}

func TestTileIsReadBack(t *testing.T) {
	w := tiles(t, " #", "/ ")
	if tile, ok := w.Tile(1, 0, 1); tile != 2 || !ok {
		t.Errorf("got %v, %v", tile, ok)
	}
	for _, at := range [][3]int{{1, 2, 0}, {1, -1, 0}, {1, 0, 2}, {2, 0, 0}} {
		if _, ok := w.Tile(collide.ID(at[0]), at[1], at[2]); ok {
			t.Errorf("%v is a cell", at)
		}
	}
}

func TestMoveToCarriesNothing(t *testing.T) {
	w, b := world(t, block(-50, 0, 100, 4)), body(0, 0)
	walk(w, &b, 0, 2)
	w.MoveTo(1, vec(200, 0))
	walk(w, &b, 0, 5)
	if box, _ := w.Bounds(1); box != collide.XYWH(200, 0, 100, 4) || b.Pos.X != 0 || b.OnFloor {
		t.Errorf("the shape is at %v and the body at %v", box, b.Pos)
	}
}

func BenchmarkAddAtOneSpot(b *testing.B) {
	for name, count := range map[string]int{"2000": 2000, "20000": 20000} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				w := new(collide.World)
				for range count {
					add(b, w, block(0, 0, 8, 8))
				}
			}
		})
	}
}

func BenchmarkRemoveTheOldestOfHalfAMillion(b *testing.B) {
	w := new(collide.World)
	for i := range 500_000 {
		add(b, w, block(float64(i%1000*16), float64(i/1000*16), 8, 8))
	}
	for id := collide.ID(1); b.Loop(); id++ {
		w.Remove(id)
		add(b, w, block(float64(id%1000*16), 0, 8, 8))
	}
}
