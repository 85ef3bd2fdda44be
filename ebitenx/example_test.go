package ebitenx_test

import (
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/coyote/coyote/ebitenx"
)

// Only Space jumps, which frees Up for ladders and doors.
func ExampleControls_Input() {
	controls := ebitenx.DefaultControls()
	fmt.Println(controls.Jump.Keys)
	controls.Jump.Keys = []ebiten.Key{ebiten.KeySpace}

	in := controls.Input() // in each Update; here, no key is down
	fmt.Println(controls.Left.Keys, controls.Right.Keys, controls.Down.Keys, in.Pressed)
	// Output:
	// [Space Z W ArrowUp]
	// [ArrowLeft A] [ArrowRight D] [ArrowDown S] false
}

// A game's other buttons work as jump does.
func ExampleBinding() {
	dash := ebitenx.Binding{
		Keys:    []ebiten.Key{ebiten.KeyShift, ebiten.KeyX},
		Buttons: []ebiten.StandardGamepadButton{ebiten.StandardGamepadButtonRightLeft},
	}
	if dash.Pressed() { // in each Update; Held says whether it is still down
		fmt.Println("dash")
	}
	fmt.Println(dash.Keys)
	// Output: [Shift X]
}
