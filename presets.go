package coyote

import (
	"fmt"
	"strings"
	"time"
)

const ms = time.Millisecond

// DefaultTuning is a quick, forgiving character for 16 px tiles. It clears
// three tiles of height, and has neither air jumps nor wall moves.
func DefaultTuning() Tuning {
	return Tuning{
		Body: BodyTuning{Width: 12, Height: 20, FloorAngle: 45, Snap: 4},
		Run:  RunTuning{Speed: 150, AccelTime: 90 * ms, BrakeTime: 60 * ms, AirControl: 0.75, ConstantSpeed: true},
		Jump: JumpTuning{
			Height: 56, MinHeight: 14, RiseTime: 360 * ms, FallTime: 300 * ms, ApexHang: 0.4, MaxFall: 420,
			Coyote: 120 * ms, Buffer: 120 * ms, AirHeight: 0.8,
		},
		Wall:   WallTuning{JumpSpeed: 170, Reach: 2, Coyote: 100 * ms, Lock: 150 * ms},
		Assist: AssistTuning{Corner: 4, Ledge: 3, Step: 4, DropThrough: true},
		Lift:   LiftTuning{MaxSide: 400, MaxUp: 300},
	}
}

func tightTuning() Tuning {
	t := DefaultTuning()
	t.Run = RunTuning{Speed: 165, AccelTime: 45 * ms, BrakeTime: 30 * ms, AirControl: 1, ConstantSpeed: true}
	t.Jump.RiseTime, t.Jump.FallTime, t.Jump.ApexHang, t.Jump.MaxFall = 330*ms, 270*ms, 0.25, 500
	t.Jump.Coyote, t.Jump.Buffer = 85*ms, 85*ms
	t.Assist.Corner, t.Assist.Ledge = 3, 2
	return t
}

func casualTuning() Tuning {
	t := DefaultTuning()
	t.Run.Speed, t.Run.AccelTime, t.Run.BrakeTime = 140, 120*ms, 80*ms
	t.Jump.Height, t.Jump.RiseTime, t.Jump.FallTime = 60, 420*ms, 380*ms
	t.Jump.ApexHang, t.Jump.MaxFall = 0.5, 340
	t.Jump.Coyote, t.Jump.Buffer = 150*ms, 150*ms
	t.Assist.Corner, t.Assist.Ledge = 6, 5
	return t
}

func plainTuning() Tuning {
	t := DefaultTuning()
	t.Body.Snap = 1
	t.Run = RunTuning{Speed: 200, AirControl: 1}
	// Gravity 980 and take-off at 420.
	t.Jump = JumpTuning{Height: 90, RiseTime: 420 * time.Second / 980, Coyote: 120 * ms, Buffer: 120 * ms, AirHeight: 1}
	t.Assist, t.Lift = AssistTuning{DropThrough: true}, LiftTuning{}
	return t
}

// Presets lists the names that [Preset] knows.
func Presets() []string { return []string{"default", "tight", "casual", "plain"} }

// Preset returns a tuning by name, in any letter case:
//
//   - default is [DefaultTuning].
//   - tight is for precision games: sharper, with windows of 85 ms.
//   - casual floats more, with windows of 150 ms.
//   - plain is the textbook character: 200 px/s at once, gravity 980,
//     take-off at 420, windows of 120 ms and no other help.
func Preset(name string) (Tuning, error) {
	switch strings.ToLower(name) {
	case "default":
		return DefaultTuning(), nil
	case "tight":
		return tightTuning(), nil
	case "casual":
		return casualTuning(), nil
	case "plain":
		return plainTuning(), nil
	}
	return Tuning{}, fmt.Errorf("there is no preset %q; use one of %s", name, strings.Join(Presets(), ", "))
}

// Scale returns t for a world that is k times the size, where it feels the same:
// lengths and speeds are multiplied, within their allowed ranges, and times stay.
// The presets suit 16 px tiles, so for a level use lvl.TileSize / 16.
func (t Tuning) Scale(k float64) Tuning {
	for _, f := range fields {
		if length, ok := f.in(&t).(*float64); ok && strings.HasPrefix(f.Unit, "px") {
			*length = min(max(*length*k, f.Min), f.Max)
		}
	}
	return t
}
