//go:build js && wasm

// Wasm is the playground as a browser runs it. The page in internal/web starts
// it, and offers it the global object "coyote".
package main

import (
	"encoding/json"
	"fmt"
	"os"
	"syscall/js"

	"github.com/coyote/coyote/internal/panel"
	"github.com/coyote/coyote/internal/playground"
	"github.com/coyote/coyote/internal/source"
)

func main() {
	page := js.Global().Get("coyote")
	if err := play(page); err != nil {
		page.Call("fail", err.Error())
	}
}

func play(page js.Value) error {
	var setup source.Setup
	if err := json.Unmarshal([]byte(page.Get("setup").String()), &setup); err != nil {
		return fmt.Errorf("setup.json: %w; export the playground again", err)
	}
	lvl, err := setup.Level.Load()
	if err != nil {
		return err
	}
	config := playground.Config{
		Level: lvl, Signs: setup.Level.Signs(), Title: setup.Level.Title(),
		Tuning: setup.Tuning, Preset: setup.Preset, Hz: setup.Hz,
		Hub:      panel.New(panel.Options{}),
		SetTitle: func(title string) { page.Call("setTitle", title) },
	}
	if setup.Log {
		config.Log = os.Stdout
	}

	config.Hub.Show(setup.Tuning) // the panel asks before the first tick
	page.Call("ready", js.FuncOf(func(_ js.Value, args []js.Value) any {
		reply, err := config.Hub.Call(args[0].String(), []byte(args[1].String()))
		if err != nil {
			return map[string]any{"error": err.Error()}
		}
		return map[string]any{"reply": string(reply)}
	}))
	return playground.Run(config)
}
