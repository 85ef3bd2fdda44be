package ebitenx

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

// Binding lists the keys and standard gamepad buttons that do one thing.
// Make your own for a game's other moves, such as a dash.
type Binding struct {
	Keys    []ebiten.Key
	Buttons []ebiten.StandardGamepadButton
}

// Pressed reports whether one of them went down in this Update, even if it is
// up again already. It reads the pads given, as in Pressed(controls.Gamepads...),
// or else every pad.
func (b Binding) Pressed(pads ...ebiten.GamepadID) bool {
	return b.any(pads, keyJustPressed, inpututil.IsStandardGamepadButtonJustPressed)
}

// Held reports whether one of them is down. The pads are as for [Binding.Pressed].
func (b Binding) Held(pads ...ebiten.GamepadID) bool {
	return b.any(pads, ebiten.IsKeyPressed, ebiten.IsStandardGamepadButtonPressed)
}

func (b Binding) any(pads []ebiten.GamepadID, key func(ebiten.Key) bool, button func(ebiten.GamepadID, ebiten.StandardGamepadButton) bool) bool {
	for _, pad := range orAll(pads) {
		for _, id := range b.Buttons {
			if button(pad, id) {
				return true
			}
		}
	}
	return slices.ContainsFunc(b.Keys, key)
}

// orAll turns nil into every pad, and never returns nil.
func orAll(pads []ebiten.GamepadID) []ebiten.GamepadID {
	if pads == nil {
		return ebiten.AppendGamepadIDs([]ebiten.GamepadID{})
	}
	return pads
}

// sides lists the keys that stand for a left and a right one. Ebitengine says
// when they are held, but never that they were just pressed.
var sides = map[ebiten.Key][]ebiten.Key{
	ebiten.KeyShift:   {ebiten.KeyShiftLeft, ebiten.KeyShiftRight},
	ebiten.KeyControl: {ebiten.KeyControlLeft, ebiten.KeyControlRight},
	ebiten.KeyAlt:     {ebiten.KeyAltLeft, ebiten.KeyAltRight},
	ebiten.KeyMeta:    {ebiten.KeyMetaLeft, ebiten.KeyMetaRight},
}

func keyJustPressed(key ebiten.Key) bool {
	return inpututil.IsKeyJustPressed(key) || slices.ContainsFunc(sides[key], inpututil.IsKeyJustPressed)
}
