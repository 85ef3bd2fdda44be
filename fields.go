package coyote

import (
	"slices"
	"time"
)

// Field describes one setting of a [Tuning]. Flags, files, the inspector and
// the docs are all made from the same list of them.
type Field struct {
	Key  string // such as "jump.coyote"
	Unit string // "px", "px/s", "ms" or "°"; empty for shares, counts and switches
	Help string // one sentence, with the meaning of zero

	Min, Max  float64 // the values allowed, in Unit; 0 and 1 for a switch
	Low, High float64 // the values recommended when it is on, for 16 px tiles

	in func(*Tuning) any // points at the setting
}

// Fields lists every setting, in the order of the Tuning struct.
func Fields() []Field { return slices.Clone(fields[:]) }

// Value is the setting in t: a float64, a time.Duration, an int or a bool.
// Printed with fmt, it is text that [Tuning.Set] reads back exactly.
func (f Field) Value(t Tuning) any {
	switch p := f.in(&t).(type) {
	case *time.Duration:
		return *p
	case *int:
		return *p
	case *bool:
		return *p
	default:
		return f.number(&t)
	}
}

// Number is the setting in t, in f.Unit. A switch is 0 or 1.
func (f Field) Number(t Tuning) float64 { return f.number(&t) }

// number takes a pointer so that a tuning in use is read without allocating.
func (f Field) number(t *Tuning) float64 {
	switch p := f.in(t).(type) {
	case *float64:
		return *p
	case *time.Duration:
		return float64(*p) / float64(ms)
	case *int:
		return float64(*p)
	case *bool:
		if *p {
			return 1
		}
	}
	return 0
}

const (
	maxLength = 10_000  // px
	maxAssist = 1_000   // px
	maxSpeed  = 100_000 // px/s
	maxTime   = 10_000  // ms
)

var fields = [...]Field{
	{"body.width", "px", "Width of the character's box.",
		0.1, maxLength, 8, 16, func(t *Tuning) any { return &t.Body.Width }},
	{"body.height", "px", "Height of the character's box.",
		0.1, maxLength, 10, 32, func(t *Tuning) any { return &t.Body.Height }},
	{"body.floor_angle", "°", "Steepest slope that counts as floor. At 0, only level ground does.",
		0, 89, 40, 50, func(t *Tuning) any { return &t.Body.FloorAngle }},
	{"body.snap", "px", "Deepest step down that the feet follow. At 0, they leave the floor at every crest.",
		0, maxAssist, 1, 6, func(t *Tuning) any { return &t.Body.Snap }},

	{"run.speed", "px/s", "Top running speed.",
		0, maxSpeed, 90, 220, func(t *Tuning) any { return &t.Run.Speed }},
	{"run.accel_time", "ms", "Time from rest to top speed. At 0, it is reached at once.",
		0, maxTime, 30, 200, func(t *Tuning) any { return &t.Run.AccelTime }},
	{"run.brake_time", "ms", "Time from top speed to rest. At 0, the character stops at once.",
		0, maxTime, 20, 150, func(t *Tuning) any { return &t.Run.BrakeTime }},
	{"run.air_control", "", "Share of acceleration and braking that works in the air. At 0, a jump cannot be steered.",
		0, 1, 0.5, 1, func(t *Tuning) any { return &t.Run.AirControl }},
	{"run.constant_speed", "", "Keep the same speed along slopes. When off, uphill is slower.",
		0, 1, 0, 1, func(t *Tuning) any { return &t.Run.ConstantSpeed }},
	{"run.fade_time", "ms", "Time that speed above the top speed takes to fade, as after a launch. At 0, it is braked like any other.",
		0, maxTime, 200, 1000, func(t *Tuning) any { return &t.Run.FadeTime }},

	{"jump.height", "px", "Height of a jump with the button held.",
		0.1, maxLength, 32, 96, func(t *Tuning) any { return &t.Jump.Height }},
	{"jump.min_height", "px", "Height of the shortest tap. At 0, every jump is full.",
		0, maxLength, 8, 24, func(t *Tuning) any { return &t.Jump.MinHeight }},
	{"jump.rise_time", "ms", "Time from take-off to the top of a full jump.",
		10, maxTime, 250, 450, func(t *Tuning) any { return &t.Jump.RiseTime }},
	{"jump.fall_time", "ms", "Time from the top of a full jump back down. At 0, gravity is the same both ways.",
		0, maxTime, 200, 400, func(t *Tuning) any { return &t.Jump.FallTime }},
	{"jump.apex_hang", "", "Share of gravity taken away near the top of a held jump. At 0, the arc is a plain parabola.",
		0, 0.9, 0.2, 0.6, func(t *Tuning) any { return &t.Jump.ApexHang }},
	{"jump.max_fall", "px/s", "Fastest fall. At 0, there is no cap.",
		0, maxSpeed, 280, 600, func(t *Tuning) any { return &t.Jump.MaxFall }},
	{"jump.coyote", "ms", "How late after a ledge a press still jumps. At 0, only the floor counts.",
		0, maxTime, 80, 150, func(t *Tuning) any { return &t.Jump.Coyote }},
	{"jump.buffer", "ms", "How early before a landing a press still jumps. At 0, a press counts only on its own tick.",
		0, maxTime, 80, 150, func(t *Tuning) any { return &t.Jump.Buffer }},
	{"jump.air_jumps", "", "Jumps in the air between two landings. At 0, there are none.",
		0, 1000, 1, 2, func(t *Tuning) any { return &t.Jump.AirJumps }},
	{"jump.air_height", "", "Share of the jump height that an air jump gains. At 0, it only stops the fall.",
		0, 4, 0.6, 1, func(t *Tuning) any { return &t.Jump.AirHeight }},

	{"wall.slide_speed", "px/s", "Fastest fall while pushing into a wall. At 0, there is no wall slide.",
		0, maxSpeed, 40, 120, func(t *Tuning) any { return &t.Wall.SlideSpeed }},
	{"wall.jump_height", "px", "Height of a wall jump. At 0, there are no wall jumps.",
		0, maxLength, 32, 64, func(t *Tuning) any { return &t.Wall.JumpHeight }},
	{"wall.jump_speed", "px/s", "Speed away from the wall after a wall jump. At 0, it goes straight up.",
		0, maxSpeed, 120, 240, func(t *Tuning) any { return &t.Wall.JumpSpeed }},
	{"wall.reach", "px", "How near a wall must be to jump off it. At 0, it must be touched.",
		0, maxAssist, 1, 4, func(t *Tuning) any { return &t.Wall.Reach }},
	{"wall.coyote", "ms", "How late after leaving a wall a press still jumps. At 0, only the wall counts.",
		0, maxTime, 60, 150, func(t *Tuning) any { return &t.Wall.Coyote }},
	{"wall.lock", "ms", "How long steering is ignored after a wall jump. At 0, it never is.",
		0, maxTime, 100, 200, func(t *Tuning) any { return &t.Wall.Lock }},

	{"assist.corner", "px", "How far the head is moved aside to clear a corner. At 0, it bumps.",
		0, maxAssist, 2, 6, func(t *Tuning) any { return &t.Assist.Corner }},
	{"assist.ledge", "px", "How far the feet are lifted onto a ledge just missed. At 0, a miss is a miss.",
		0, maxAssist, 2, 6, func(t *Tuning) any { return &t.Assist.Ledge }},
	{"assist.step", "px", "Tallest lip that is walked over. At 0, every lip is a wall.",
		0, maxAssist, 2, 6, func(t *Tuning) any { return &t.Assist.Step }},
	{"assist.drop_through", "", "Down with jump drops through a one-way platform. When off, it jumps.",
		0, 1, 0, 1, func(t *Tuning) any { return &t.Assist.DropThrough }},

	{"lift.max_side", "px/s", "Most sideways speed taken along from a moving platform or conveyor. At 0, none is.",
		0, maxSpeed, 200, 500, func(t *Tuning) any { return &t.Lift.MaxSide }},
	{"lift.max_up", "px/s", "Most upward speed that a rising platform adds to a jump. At 0, it adds none.",
		0, maxSpeed, 100, 400, func(t *Tuning) any { return &t.Lift.MaxUp }},
}
