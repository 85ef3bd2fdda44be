package collide

// Every allowance for rounding is here. Lengths are px.
const (
	// limit bounds every coordinate and speed (px/s). Out there a float64
	// still resolves a five-hundredth of the skin.
	limit = 1e7

	// minSize is the smallest body or cell: far above the skin, which would swallow it.
	minSize = 0.01

	// skin is how deep two things may overlap and still only touch.
	// It absorbs rounding, which is why tile seams cannot be felt.
	skin = 1e-6

	// touchDistance is a move just long enough to feel a surface that is
	// touched, even one as steep as 86°.
	touchDistance = 16 * skin

	// seamWidth is how far to each side a ray feels for the shapes that it runs
	// between: enough to be inside them, past the skin.
	seamWidth = 4 * skin

	// edgeClearance is how far past an edge a body goes to be clearly past it:
	// far above the skin, and too little to see.
	edgeClearance = 1.0 / 64

	// searchInset is taken off the area that a sweep searches. It skips the
	// floor that a box only slides along, and nothing that the box is inside.
	searchInset = skin / 2

	// samePlace is how near two contacts are when they count as a tie, and how
	// short a move is when it counts as none. A body stopped that much late is
	// still well within the skin.
	samePlace = skin / 16

	// pushError is how far a pushed body may trail its pusher in one Step:
	// above the rounding of the solver, and so far below the skin that it takes
	// a thousand Steps to add up to it.
	pushError = skin / 1024

	// straightEdge is how far an edge may lean and still be level or upright.
	// The box around its polygon is then within the skin of it.
	straightEdge = skin / 2

	// parallelShare is how much of its length a move may close on a face and
	// still only follow it: what rounding leaves of a move bent along a slope.
	parallelShare = 1e-12

	// A place within roundingError of a multiple of roundPlace is taken to be
	// that multiple. Levels are drawn on such places, and sweeps end just off them.
	roundPlace    = 1.0 / 256
	roundingError = 1e-10
)
