package collide_test

import (
	"math"
	"testing"
	"time"

	"github.com/coyote/coyote/collide"
)

const dt = time.Second / 60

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

// ramp rises to the right from x, y at an angle in degrees.
func ramp(x, y, run, degrees float64) collide.Shape {
	return polygon(x, y, x+run, y, x+run, y-run*math.Tan(degrees*math.Pi/180))
}

func add(t testing.TB, w *collide.World, s collide.Shape) collide.ID {
	t.Helper()
	id, err := w.Add(s)
	if err != nil {
		t.Fatal(err)
	}
	return id
}

func world(t testing.TB, shapes ...collide.Shape) *collide.World {
	t.Helper()
	w := new(collide.World)
	for _, s := range shapes {
		add(t, w, s)
	}
	return w
}

// grid makes 16 px tiles from rows of "#", "/", "\" and spaces.
func grid(rows ...string) collide.Grid {
	g := collide.Grid{Cell: vec(16, 16), Cols: len(rows[0]), Tiles: [][]collide.Shape{
		nil, {block(0, 0, 16, 16)}, {polygon(0, 16, 16, 16, 16, 0)}, {polygon(0, 0, 0, 16, 16, 16)},
	}}
	for _, row := range rows {
		for _, r := range row {
			g.Cells = append(g.Cells, map[rune]uint16{'#': 1, '/': 2, '\\': 3}[r])
		}
	}
	return g
}

func tiles(t testing.TB, rows ...string) *collide.World {
	t.Helper()
	w := new(collide.World)
	if _, err := w.AddGrid(grid(rows...)); err != nil {
		t.Fatal(err)
	}
	return w
}

func body(x, y float64) collide.Body { return collide.NewBody(vec(x, y), vec(12, 20)) }

// walk runs ticks of the world and of a body with gravity and a sideways speed.
func walk(w *collide.World, b *collide.Body, vx float64, ticks int) {
	for range ticks {
		w.Step(dt)
		b.Vel = vec(vx, b.Vel.Y+980*dt.Seconds())
		b.MoveAndSlide(w, dt)
	}
}

func near(a, b, by float64) bool { return math.Abs(a-b) <= by }
