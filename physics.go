package coyote

import (
	"math"
	"time"

	"github.com/coyote/coyote/internal/keyhash"
	"github.com/coyote/coyote/jump"
)

// apexBand is the share of take-off speed below which a jump hangs.
const apexBand = 0.25

// physics is a Tuning worked out into the speeds (px/s) and accelerations
// (px/s²) that a tick needs.
type physics struct {
	rules jump.Rules
	key   keyhash.Sum // of the tuning

	accel, brake float64 // infinite for "at once"

	rise, fall float64 // gravity on the way up and on the way down
	hang       float64 // the share of gravity left near the apex
	fallPace   float64 // how many times faster the way down is than the way up
	maxFall    float64 // infinite for no cap

	groundJump, wallJump, airJump float64 // take-off speeds
	cut                           float64 // the share of a jump's speed left after release
}

func derive(t *Tuning) physics {
	p := physics{
		// Our floor flag never lingers, so there is no Linger.
		rules:    jump.Rules{Coyote: t.Jump.Coyote, Buffer: t.Jump.Buffer, WallCoyote: t.Wall.Coyote, AirJumps: t.Jump.AirJumps},
		accel:    rate(t.Run.Speed, t.Run.AccelTime),
		brake:    rate(t.Run.Speed, t.Run.BrakeTime),
		hang:     1 - t.Jump.ApexHang,
		fallPace: 1, maxFall: math.Inf(1), cut: 1,
	}

	// Hanging stretches a plain parabola by these factors, in time and in
	// height. Solving with them keeps the jump as it was asked for.
	longer := 1 - apexBand + apexBand/p.hang
	higher := 1 - apexBand*apexBand + apexBand*apexBand/p.hang
	height, riseTime := t.Jump.Height, seconds(t.Jump.RiseTime)
	p.groundJump = 2 * height * longer / (higher * riseTime)
	p.rise = longer * p.groundJump / riseTime

	if t.Jump.FallTime > 0 {
		p.fallPace = riseTime / seconds(t.Jump.FallTime)
	}
	p.fall = p.rise * p.fallPace * p.fallPace
	if t.Jump.MaxFall > 0 {
		p.maxFall = t.Jump.MaxFall
	}
	if t.Jump.MinHeight > 0 && t.Jump.MinHeight < height {
		p.cut = min(math.Sqrt(2*p.rise*t.Jump.MinHeight)/p.groundJump, 1)
	}
	p.airJump = p.groundJump * math.Sqrt(t.Jump.AirHeight)
	p.wallJump = p.groundJump * math.Sqrt(t.Wall.JumpHeight/height)
	for i := range fields {
		p.key = p.key.Floats(fields[i].number(t), 0)
	}
	return p
}

func rate(speed float64, over time.Duration) float64 {
	if speed == 0 || over == 0 {
		return math.Inf(1)
	}
	return speed / seconds(over)
}

func seconds(d time.Duration) float64 { return float64(d) / 1e9 }

// A change is what one tick does to a speed. Moving by the mean, rather than
// by the old or the new speed, gives the same path at every tick rate.
type change struct{ mean, end float64 }

func steady(v float64) change { return change{v, v} }

// approach takes v toward target by at most step.
func approach(v, target, step float64) change {
	gap := target - v
	if math.Abs(gap) >= step {
		step = math.Copysign(step, gap)
		return change{v + float64(step/2), v + step}
	}
	share := math.Abs(gap) / step // of the tick, before the target is reached
	return change{target - float64(gap*share/2), target}
}

// gravity pulls on vy for dt seconds, up to maxFall. A held jump that took off
// at takeoff hangs near its apex. Gravity can change in the middle of a tick,
// so the tick is spent a stretch at a time.
func (p *physics) gravity(vy, takeoff, maxFall, dt float64) change {
	band := float64(takeoff * apexBand)
	mean, left := 0.0, 1.0
	for vy < maxFall {
		g, until := p.fall, maxFall
		switch {
		case vy < -band:
			g, until = p.rise, -band
		case vy < 0:
			g, until = p.rise*p.hang, 0
		case vy < band*p.fallPace:
			g, until = p.fall*p.hang, band*p.fallPace
		}
		if until > maxFall { // in a wind that lifts
			until = maxFall
		}
		end := vy + float64(g*dt*left)
		if end <= until {
			return change{mean + float64((vy+end)/2*left), end}
		}
		share := (until - vy) / (g * dt)
		mean += float64((vy + until) / 2 * share)
		vy, left = until, left-share
	}
	return change{mean + float64(vy*left), vy}
}
