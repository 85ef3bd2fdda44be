package collide

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// maxPoints bounds the corners of one polygon.
const maxPoints = 1024

// Kind says what a shape stops.
type Kind uint8

// The kinds.
const (
	Solid  Kind = iota // stops a body from every side
	OneWay             // stops a body only from above
	Sensor             // stops nothing; find it with [World.Touches]
)

// Tag is a set of bits that mean whatever the game wants: ice, lava, a door.
// Package level uses the low 16 and leaves the rest to the game.
type Tag uint32

// Shape is a rectangle or a convex polygon. With only Box set, it is a solid block.
type Shape struct {
	// Box is the rectangle. It is ignored when there are Points,
	// and [World.Query] then reports their bounds in it.
	Box Rect

	// Points are the corners of a convex polygon, either way round.
	// Two points make a thin line.
	Points []Vec

	Kind Kind
	Tag  Tag

	// Conveyor is how fast the surface carries what stands on it to the right,
	// in px/s, while the shape itself stays put. Zero is an ordinary floor.
	Conveyor float64
}

// A convex is a checked Shape, ready for sweeps: the space behind the four
// sides of its Box and behind each slanted face.
type convex struct {
	Shape
	slants []face
}

// A face is the line where normal·p == offset. The normal points out.
type face struct {
	normal Vec
	offset float64
}

// gap is the distance from the face to the nearest corner of box,
// negative when that corner is behind the face.
func (f face) gap(box Rect) float64 {
	corner := box.Min
	if f.normal.X < 0 {
		corner.X = box.Max.X
	}
	if f.normal.Y < 0 {
		corner.Y = box.Max.Y
	}
	return f.normal.Dot(corner) - f.offset
}

func newConvex(s Shape) (convex, error) {
	if s.Kind > Sensor {
		return convex{}, fmt.Errorf("kind is %d; use Solid, OneWay or Sensor", s.Kind)
	}
	if !(math.Abs(s.Conveyor) <= limit) {
		return convex{}, fmt.Errorf("conveyor is %v; use a speed within ±%.0f px/s", s.Conveyor, limit)
	}
	if len(s.Points) > 0 {
		return newPolygon(s)
	}
	s.Points = nil
	switch size := s.Box.Size(); {
	case !s.Box.Min.inRange() || !s.Box.Max.inRange():
		return convex{}, fmt.Errorf("box is %v; keep coordinates within ±%.0f px", s.Box, limit)
	case size.X < 0 || size.Y < 0 || size == Vec{}:
		return convex{}, fmt.Errorf("box is %v; put Min at the top left and Max at the bottom right", s.Box)
	}
	return convex{Shape: s}, nil
}

func newPolygon(s Shape) (convex, error) {
	if len(s.Points) > maxPoints {
		return convex{}, fmt.Errorf("polygon has %d points; use at most %d", len(s.Points), maxPoints)
	}
	s.Points = slices.Clone(s.Points)
	s.Box = Rect{s.Points[0], s.Points[0]}
	for i, p := range s.Points {
		if !p.inRange() {
			return convex{}, fmt.Errorf("point %d is %v; keep coordinates within ±%.0f px", i, p, limit)
		}
		s.Box = s.Box.Union(Rect{p, p})
	}
	if s.Box.Min == s.Box.Max {
		return convex{}, errors.New("polygon is a single point; give it at least two different ones")
	}

	c := convex{Shape: s}
	for i, p := range s.Points {
		edge := s.Points[(i+1)%len(s.Points)].Sub(p)
		if edge.length() < skin {
			continue // a repeated point
		}
		normal := Vec{edge.Y, -edge.X}.Scale(1 / math.Sqrt(edge.Dot(edge)))
		var behind, ahead float64
		for _, q := range s.Points {
			d := normal.Dot(q.Sub(p))
			behind, ahead = min(behind, d), max(ahead, d)
		}
		if ahead > skin && behind < -skin {
			return convex{}, fmt.Errorf("polygon is not convex: the edge from point %d %v has corners on both sides; split it into convex pieces", i, p)
		}
		if ahead > skin {
			normal = normal.Scale(-1)
		}
		if math.Abs(edge.X) > straightEdge && math.Abs(edge.Y) > straightEdge { // the Box supplies level and upright faces
			c.slants = append(c.slants, face{normal, normal.Dot(p)})
		}
	}
	return c, nil
}

// overlaps reports whether box is inside c by more than a touch.
func (c *convex) overlaps(box Rect) bool {
	if !c.Box.meets(box.Grow(-skin)) {
		return false
	}
	for _, f := range c.slants {
		if f.gap(box) > -skin {
			return false
		}
	}
	return true
}

// placed returns c as a Shape moved by at, sharing no memory with the world.
func (c *convex) placed(at Vec) Shape {
	s := c.Shape
	s.Box = s.Box.Add(at)
	s.Points = slices.Clone(s.Points)
	for i, p := range s.Points {
		s.Points[i] = p.Add(at)
	}
	return s
}
