package collide_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/coyote/coyote/collide"
)

func TestBadShapesAreRefusedWithARemedy(t *testing.T) {
	for want, s := range map[string]collide.Shape{
		"put Min at the top left":       block(0, 0, -4, 4),
		"keep coordinates within":       block(math.NaN(), 0, 4, 4),
		"point 1 is {+Inf 0}":           polygon(0, 0, math.Inf(1), 0, 4, 4),
		"split it into convex":          polygon(0, 0, 10, 0, 5, 2, 5, 10),
		"corners on both sides":         polygon(0, 0, 10, 10, 10, 0, 0, 10),
		"at least two different":        polygon(3, 3, 3, 3),
		"use at most 1024":              {Points: make([]collide.Vec, 1025)},
		"use Solid, OneWay or":          {Box: collide.XYWH(0, 0, 1, 1), Kind: 9},
		"conveyor is NaN; use a speed ": {Box: collide.XYWH(0, 0, 1, 1), Conveyor: math.NaN()},
	} {
		if _, err := new(collide.World).Add(s); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v; want %q in it", err, want)
		}
	}
}

func TestBadGridsAreRefusedWithARemedy(t *testing.T) {
	for want, spoil := range map[string]func(*collide.Grid){
		"cell size is {0 16}":          func(g *collide.Grid) { g.Cell.X = 0 },
		"4 cells do not make rows of":  func(g *collide.Grid) { g.Cols = 3 },
		"column 1, row 1 holds tile 9": func(g *collide.Grid) { g.Cells[3] = 9 },
		"tile 1: box is":               func(g *collide.Grid) { g.Tiles[1][0] = block(0, 0, 0, 0) },
		"keep coordinates within":      func(g *collide.Grid) { g.Origin.Y = 1e9 },
	} {
		g := grid("##", "##")
		spoil(&g)
		if _, err := new(collide.World).AddGrid(g); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v; want %q in it", err, want)
		}
	}
}

func TestSensorsAreFoundAndStopNothing(t *testing.T) {
	const lava, goal = 1, 2
	spike := polygon(0, 16, 8, 0, 16, 16)
	spike.Kind, spike.Tag = collide.Sensor, lava
	w := world(t, spike)
	for box, want := range map[collide.Rect]bool{
		collide.XYWH(6, -3, 4, 4):  true,
		collide.XYWH(6, -4, 4, 4):  false, // resting on the tip
		collide.XYWH(-2, -2, 4, 4): false, // inside its bounds, beside the slant
	} {
		if w.Touches(box, lava|goal) != want || w.Touches(box, goal) {
			t.Errorf("%v: want touching lava %t, and never the goal", box, want)
		}
	}
	if hit, ok := w.Sweep(collide.XYWH(6, -20, 4, 4), vec(0, 100)); ok {
		t.Errorf("a sensor was in the way: %+v", hit)
	}
}

func TestTilesMayStickOutOfTheirCells(t *testing.T) {
	g := grid("   ", "   ", " # ")
	g.Origin, g.Tiles[1] = vec(-100, -100), []collide.Shape{block(-10, -40, 60, 56)}
	var w collide.World
	if _, err := w.AddGrid(g); err != nil {
		t.Fatal(err)
	}
	b := body(-32, -120)
	if walk(&w, &b, 0, 30); !b.OnFloor || b.Pos.Y != -108 {
		t.Errorf("ended as %+v; want it on the tile's top at -108", b)
	}
}

func TestLineOnACellEdgeHoldsABody(t *testing.T) {
	for _, y := range []float64{0, 16} {
		g := grid("    ", "####", "    ")
		g.Tiles[1] = []collide.Shape{oneWay(polygon(0, y, 16, y))}
		var w collide.World
		if _, err := w.AddGrid(g); err != nil {
			t.Fatal(err)
		}
		b := body(8, 16+y)
		if walk(&w, &b, 60, 40); !b.OnFloor || b.Pos.Y != 16+y {
			t.Errorf("line at %v: ended as %+v", y, b)
		}
	}
}

// The broad phase must find exactly what looking at every shape finds.
func TestQueryFindsEveryShapeOfEverySize(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	someBox := func() collide.Rect {
		size := func() float64 { return math.Pow(4000, random.Float64()*random.Float64()) }
		return collide.XYWH(random.NormFloat64()*1500, random.NormFloat64()*1500, size(), size())
	}
	var w collide.World
	var ids []collide.ID
	for round := range 600 {
		ids = append(ids, add(t, &w, collide.Shape{Box: someBox()}))
		if pick := random.IntN(len(ids)); round%5 == 4 {
			w.Remove(ids[pick])
			ids = slices.Delete(ids, pick, pick+1)
		} else {
			w.SetVelocity(ids[pick], vec(random.NormFloat64(), random.NormFloat64()).Scale(300))
		}
		w.Step(dt)

		box := someBox()
		var got, want []collide.ID
		for id := range w.Query(box) {
			got = append(got, id)
		}
		for _, id := range ids {
			if b, _ := w.Bounds(id); b.Min.X < box.Max.X && box.Min.X < b.Max.X && b.Min.Y < box.Max.Y && box.Min.Y < b.Max.Y {
				want = append(want, id)
			}
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Fatalf("round %d, %v: got %v; want %v", round, box, got, want)
		}
	}
}
