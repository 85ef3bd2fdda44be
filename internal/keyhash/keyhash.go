// Package keyhash sums a state up in 64 bits, quickly, and the same on every CPU.
// It is for telling states apart, and no defence against someone who wants a clash.
package keyhash

import (
	"math"
	"math/bits"
)

// Sum is a hash of the values added so far, in order. The zero value is ready.
type Sum uint64

// Ints adds two whole numbers.
func (s Sum) Ints(a, b uint64) Sum {
	// Both halves of a wide product, so that every bit of either number reaches all of the sum.
	high, low := bits.Mul64(a^0x9e3779b97f4a7c15, b^uint64(s)^0xd6e8feb86659fd93)
	return Sum(high^low) + s<<1
}

// Floats adds two numbers, of which -0 is the same as 0.
func (s Sum) Floats(a, b float64) Sum { return s.Ints(math.Float64bits(a+0), math.Float64bits(b+0)) }

// Flag is bit n, if it is set.
func Flag(set bool, n uint) uint64 {
	if set {
		return 1 << n
	}
	return 0
}
