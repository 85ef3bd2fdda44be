package editor_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/internal/maps/editor"
)

func outline(xy ...float64) (o editor.Outline) {
	for i := 0; i < len(xy); i += 2 {
		o.Points = append(o.Points, collide.Vec{X: xy[i], Y: xy[i+1]})
	}
	return o
}

// holds is the even-odd rule, on the outline itself.
func holds(o editor.Outline, p collide.Vec) (inside bool) {
	for i, a := range o.Points {
		b := o.Points[(i+1)%len(o.Points)]
		if (a.Y > p.Y) != (b.Y > p.Y) && p.X < a.X+(p.Y-a.Y)/(b.Y-a.Y)*(b.X-a.X) {
			inside = !inside
		}
	}
	return inside
}

func TestPiecesCoverExactlyTheirPolygon(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 6))
	outlines := []editor.Outline{
		outline(-90, -90, 90, -90, 90, 90, -90, 90, -90, 0, -50, 0, -50, 50, 50, 50, 50, -50, -50, -50, -50, 0, -90, 0), // a keyhole
		outline(0, 0, 40, 0, 80, 0, 80, 0, 80, 40, 95, 40, 80, 40, 0, 40, 0, 0),                                         // repeats and a whisker
	}
	for range 300 {
		var star editor.Outline
		for i, n := 0.0, float64(3+random.IntN(30)); i < n; i++ {
			y, x := math.Sincos(2 * math.Pi * i / n)
			at := collide.Vec{X: x, Y: y}.Scale(20 + 80*random.Float64())
			star.Points = append(star.Points, collide.Vec{X: math.Round(at.X), Y: math.Round(at.Y)})
		}
		outlines = append(outlines, star)
	}
	for _, o := range outlines {
		pieces, err := o.Pieces()
		if err != nil {
			t.Fatalf("%v: %v", o.Points, err)
		}
		var w collide.World
		for _, s := range pieces {
			if _, err := w.Add(s); err != nil {
				t.Fatalf("%v: %v", o.Points, err)
			}
		}
		for range 200 {
			p := collide.Vec{X: random.Float64()*200 - 100, Y: random.Float64()*200 - 100}
			if hit, _ := w.Sweep(collide.Rect{Min: p, Max: p}, collide.Vec{}); hit.Inside != holds(o, p) {
				t.Fatalf("%v: the pieces are wrong about %v", o.Points, p)
			}
		}
	}
}

func TestSimpleOutlinesStaySimple(t *testing.T) {
	line := outline(0, 0, 10, 5, 10, 5, 20, 0)
	line.Open = true
	for _, c := range []struct {
		editor.Outline
		pieces, points int
	}{
		{outline(0, 0, 16, 1e-12, 16, 8, 0, 8), 1, 0},
		{outline(0, 16, 16, 0, 16, 16), 1, 4},
		{outline(0, 0, 16, 0, 16, 0, 0, 0), 1, 2},
		{line, 2, 2},
		{outline(3, 3, 3, 3), 0, 0},
	} {
		if got, err := c.Pieces(); err != nil || len(got) != c.pieces || c.pieces > 0 && len(got[0].Points) != c.points {
			t.Errorf("%v: got %v, error %v", c.Points, got, err)
		}
	}
}

func TestBadOutlinesGetARemedy(t *testing.T) {
	for want, o := range map[string]editor.Outline{
		"points 1 and 3; untangle it": outline(0, 0, 10, 10, 10, 0, 0, 10),
		"keep it within":              outline(0, 0, math.NaN(), 4, 1e9, 0),
		"split it into parts":         {Points: make([]collide.Vec, 1025)},
	} {
		if _, err := o.Pieces(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v; want %q", err, want)
		}
	}
}
