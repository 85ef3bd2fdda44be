package collide

import "math"

// Vec is a point or a direction, in pixels. Y points down.
type Vec struct{ X, Y float64 }

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y} }

// Sub returns v - w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y} }

// Scale returns v times k.
func (v Vec) Scale(k float64) Vec {
	// Here and throughout, float64() keeps a product from fusing with a later
	// sum, which some CPUs would round differently.
	return Vec{float64(v.X * k), float64(v.Y * k)}
}

// Dot returns the dot product of v and w.
func (v Vec) Dot(w Vec) float64 { return float64(v.X*w.X) + float64(v.Y*w.Y) }

func (v Vec) cross(w Vec) float64 { return float64(v.X*w.Y) - float64(v.Y*w.X) }

// length is the taxicab length, which is enough for scaling a tolerance.
func (v Vec) length() float64 { return math.Abs(v.X) + math.Abs(v.Y) }

// inRange is false for NaN too.
func (v Vec) inRange() bool { return v.X*v.X <= limit*limit && v.Y*v.Y <= limit*limit }

// sanitized returns v with NaN and infinity as zero, and the rest held to the limit.
func (v Vec) sanitized() Vec {
	sanitize := func(x float64) float64 {
		if math.IsNaN(x) || math.IsInf(x, 0) {
			return 0
		}
		return min(max(x, -limit), limit)
	}
	return Vec{sanitize(v.X), sanitize(v.Y)}
}

var (
	up    = Vec{0, -1}
	down  = Vec{0, 1}
	left  = Vec{-1, 0}
	right = Vec{1, 0}
)

// Rect is an axis-aligned box from its top-left corner to its bottom-right.
type Rect struct{ Min, Max Vec }

// XYWH returns the box with its top-left corner at x, y.
func XYWH(x, y, w, h float64) Rect {
	x, y, w, h = float64(x), float64(y), float64(w), float64(h) // callers often pass products
	return Rect{Vec{x, y}, Vec{x + w, y + h}}
}

// Add returns r moved by v.
func (r Rect) Add(v Vec) Rect { return Rect{r.Min.Add(v), r.Max.Add(v)} }

func (r Rect) sub(v Vec) Rect { return Rect{r.Min.Sub(v), r.Max.Sub(v)} }

// meets reports whether r and s overlap or touch.
func (r Rect) meets(s Rect) bool {
	return r.Min.X <= s.Max.X && s.Min.X <= r.Max.X && r.Min.Y <= s.Max.Y && s.Min.Y <= r.Max.Y
}

// holds reports whether s is inside r and clear of its edges. The zero Rect holds nothing.
func (r Rect) holds(s Rect) bool {
	return r.Min.X < s.Min.X && s.Max.X < r.Max.X && r.Min.Y < s.Min.Y && s.Max.Y < r.Max.Y
}

// Overlaps reports whether r and s share some area. Touching is not overlapping.
func (r Rect) Overlaps(s Rect) bool {
	return r.Min.X < s.Max.X && s.Min.X < r.Max.X && r.Min.Y < s.Max.Y && s.Min.Y < r.Max.Y
}

// Size returns the width and the height.
func (r Rect) Size() Vec { return r.Max.Sub(r.Min) }

// Center returns the point in the middle.
func (r Rect) Center() Vec { return r.Min.Add(r.Max).Scale(0.5) }

// Union returns the smallest box that holds both r and s.
func (r Rect) Union(s Rect) Rect {
	return Rect{
		Vec{min(r.Min.X, s.Min.X), min(r.Min.Y, s.Min.Y)},
		Vec{max(r.Max.X, s.Max.X), max(r.Max.Y, s.Max.Y)},
	}
}

// Grow returns r with each side moved out by a length, or in if that is negative.
func (r Rect) Grow(by float64) Rect { return Rect{r.Min.Sub(Vec{by, by}), r.Max.Add(Vec{by, by})} }

// swept returns all that r covers on its way along move.
func (r Rect) swept(move Vec) Rect {
	if move.X < 0 {
		r.Min.X += move.X
	} else {
		r.Max.X += move.X
	}
	if move.Y < 0 {
		r.Min.Y += move.Y
	} else {
		r.Max.Y += move.Y
	}
	return r
}

// partOf holds x to the range from 0 to whole, which may be negative.
func partOf(x, whole float64) float64 { return min(max(x, min(0, whole)), max(0, whole)) }

// roundOff removes the rounding left by a sweep, so that a body rests at 96 and
// not at 95.99999999999999, which a game would draw a pixel too high.
func roundOff(x float64) float64 {
	if round := float64(math.RoundToEven(x/roundPlace) * roundPlace); math.Abs(round-x) < roundingError {
		return round
	}
	return x
}

// tan is the tangent of an angle in degrees, from 0 to 89. It is a Padé
// approximant because math.Tan differs between CPUs.
func tan(degrees float64) float64 {
	x := float64(degrees * (math.Pi / 180))
	xx := float64(x * x)
	above := 135135 - float64(xx*(17325-float64(xx*(378-xx))))
	below := 135135 - float64(xx*(62370-float64(xx*(3150-float64(xx*28)))))
	return x * above / below
}
