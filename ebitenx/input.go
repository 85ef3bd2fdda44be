// Package ebitenx connects a character to Ebitengine: it reads the keyboard
// and gamepads, draws a map's art, and draws collision for debugging.
//
//	hero.Update(world, dt, ebitenx.Input()) // in Update
//	ebitenx.DrawWorld(screen, world, camera) // in Draw
//	ebitenx.DrawCharacter(screen, hero, camera)
package ebitenx

import (
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/coyote/coyote"
)

// Controls maps the keyboard and gamepads to a character's input.
// Start from DefaultControls and replace what you like.
type Controls struct {
	Left, Right, Down, Jump Binding
	Up                      Binding // climbs ladders; a key may be in Jump as well

	// Gamepads lists the pads to read, such as one for each player.
	// When nil, every pad is read; when empty, none.
	Gamepads []ebiten.GamepadID

	// DeadZone is the share of the left stick's travel, from 0 to 1, that is
	// ignored. At zero, a stick that rests off centre makes the character creep.
	DeadZone float64
}

// DefaultControls moves with the arrows, A, D and S, the d-pad or the left
// stick, and jumps with Space, Z, W, Up or the bottom face button.
// At a ladder, W and Up climb.
func DefaultControls() Controls {
	bind := func(button ebiten.StandardGamepadButton, keys ...ebiten.Key) Binding {
		return Binding{Keys: keys, Buttons: []ebiten.StandardGamepadButton{button}}
	}
	return Controls{
		Left:     bind(ebiten.StandardGamepadButtonLeftLeft, ebiten.KeyArrowLeft, ebiten.KeyA),
		Right:    bind(ebiten.StandardGamepadButtonLeftRight, ebiten.KeyArrowRight, ebiten.KeyD),
		Down:     bind(ebiten.StandardGamepadButtonLeftBottom, ebiten.KeyArrowDown, ebiten.KeyS),
		Up:       bind(ebiten.StandardGamepadButtonLeftTop, ebiten.KeyArrowUp, ebiten.KeyW),
		Jump:     bind(ebiten.StandardGamepadButtonRightBottom, ebiten.KeySpace, ebiten.KeyZ, ebiten.KeyW, ebiten.KeyArrowUp),
		DeadZone: 0.2,
	}
}

var defaultControls = DefaultControls()

// Input reads the [DefaultControls]. Call it once in each Update of the game.
func Input() coyote.Input { return defaultControls.Input() }

// Input reads the controls. Call it once in each Update of the game.
func (c Controls) Input() coyote.Input {
	pads := orAll(c.Gamepads)
	in := coyote.Input{Pressed: c.Jump.Pressed(pads...), Held: c.Jump.Held(pads...), Down: c.Down.Held(pads...)}
	in.Up = c.Up.Held(pads...)
	in.PressedUp = slices.ContainsFunc(c.Up.Keys, func(key ebiten.Key) bool { return keyJustPressed(key) && slices.Contains(c.Jump.Keys, key) })
	if c.Left.Held(pads...) {
		in.Move--
	}
	if c.Right.Held(pads...) {
		in.Move++
	}
	for _, pad := range pads {
		x := ebiten.StandardGamepadAxisValue(pad, ebiten.StandardGamepadAxisLeftStickHorizontal)
		y := ebiten.StandardGamepadAxisValue(pad, ebiten.StandardGamepadAxisLeftStickVertical)
		in = withStick(in, x, y, c.DeadZone)
	}
	return in
}

// withStick adds a stick's position to in. Speed rises from zero at the edge
// of the dead zone, so that the slowest walk can still be reached.
func withStick(in coyote.Input, x, y, deadZone float64) coyote.Input {
	if tilt := math.Abs(x); tilt > deadZone {
		// No thumb can tell 256 steps apart, and round numbers keep recordings small.
		speed := math.Round((tilt-deadZone)/(1-deadZone)*256) / 256
		in.Move = max(-1, min(1, in.Move+math.Copysign(speed, x)))
	}
	// A thumb that sags while running must not drop through a platform.
	in.Down = in.Down || y > max(0.5, deadZone, math.Abs(x))
	in.Up = in.Up || -y > max(0.5, deadZone, math.Abs(x))
	return in
}
