package coyote

import "time"

// Tuning is how a character feels, in terms that a designer can see. Gravity
// and the like are derived from it. Start from [DefaultTuning] or a [Preset]
// and change what you want: a zero switches a move off, and never stands for
// a default. [Fields] gives each setting's key and range.
type Tuning struct {
	Body   BodyTuning
	Run    RunTuning
	Jump   JumpTuning
	Wall   WallTuning
	Assist AssistTuning
	Lift   LiftTuning
}

// BodyTuning is the character's box and how it holds the ground.
type BodyTuning struct {
	Width, Height float64 // px
	FloorAngle    float64 // the steepest floor, in degrees
	Snap          float64 // the deepest step down that the feet follow, in px
}

// RunTuning is sideways movement.
type RunTuning struct {
	Speed     float64       // px/s with the stick all the way over
	AccelTime time.Duration // from rest to Speed; zero is at once
	BrakeTime time.Duration // from Speed to rest; zero is at once

	// AirControl is the share of acceleration and braking that works in the
	// air, from 0 to 1. At zero, a jump cannot be steered.
	AirControl float64

	// ConstantSpeed keeps Speed along slopes. When false, uphill is slower.
	ConstantSpeed bool

	// FadeTime is how long speed above Speed takes to fade, as after a launch or
	// a dash, while the stick steers the rest. At zero, it is braked like any other.
	FadeTime time.Duration
}

// JumpTuning is the jump and its forgiveness. Heights and times are exact at
// every tick rate.
type JumpTuning struct {
	Height    float64       // px with the button held
	MinHeight float64       // px for the shortest tap; at zero, every jump is full
	RiseTime  time.Duration // from take-off to the top of a full jump
	FallTime  time.Duration // back down again, but for MaxFall; at zero, gravity is the same both ways

	// ApexHang is the share of gravity taken away near the top of a held jump,
	// from 0 to 0.9. Height and both times stay as they are.
	ApexHang float64

	MaxFall float64 // the fastest fall in px/s; zero is no cap

	Coyote time.Duration // how late after a ledge a press still jumps
	Buffer time.Duration // how early before a landing a press still jumps

	AirJumps  int     // jumps in the air between two landings
	AirHeight float64 // the share of Height that an air jump gains
}

// WallTuning is wall slides and wall jumps.
type WallTuning struct {
	SlideSpeed float64       // the fastest fall while pushing into a wall, in px/s; zero is no slide
	JumpHeight float64       // px; zero is no wall jumps
	JumpSpeed  float64       // away from the wall, in px/s
	Reach      float64       // how near a wall must be to jump off, in px; at zero, touching
	Coyote     time.Duration // how late after leaving a wall a press still jumps
	Lock       time.Duration // how long steering is ignored after a wall jump
}

// AssistTuning forgives near misses in space, as the windows do in time.
type AssistTuning struct {
	Corner      float64 // px that the head is moved aside to clear a corner
	Ledge       float64 // px that the feet are lifted onto a ledge just missed
	Step        float64 // the tallest lip that is walked over, in px
	DropThrough bool    // down with jump drops through a one-way platform
}

// LiftTuning caps the speed taken along from a moving platform or a conveyor.
// At zero, none is. A sinking platform never lowers a jump.
type LiftTuning struct {
	MaxSide, MaxUp float64 // px/s
}
