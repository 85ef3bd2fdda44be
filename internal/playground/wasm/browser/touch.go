//go:build js && wasm

// Package browser has what the two browser programs share.
package browser

import (
	"syscall/js"

	"github.com/coyote/coyote"
)

// Touch returns a reader of the page's touch controls. touch.js has the same bits.
func Touch(page js.Value) func() coyote.Input {
	const left, right, down, up, held, pressed = 1, 2, 4, 8, 16, 32
	return func() coyote.Input {
		bits := page.Call("touch").Int()
		return coyote.Input{
			Move: float64(bits&right/right - bits&left),
			Down: bits&down != 0, Up: bits&up != 0, Held: bits&held != 0, Pressed: bits&pressed != 0,
		}
	}
}

// Bytes copies data to the page.
func Bytes(data []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}
