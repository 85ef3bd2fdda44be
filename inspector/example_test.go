package inspector_test

import (
	"fmt"
	"net/http"
	"time"

	"github.com/coyote/coyote/inspector"
	"github.com/coyote/coyote/jump"
)

func ExampleNew() {
	mux := http.NewServeMux() // the game's own debug server

	ins := inspector.New(inspector.Options{})
	mux.Handle("/debug/jump/", ins)
}

func ExampleInspector_WatchRules() {
	ins := inspector.New(inspector.Options{})
	rules, dt := jump.DefaultRules(), time.Second/60
	var state jump.State

	in := jump.Input{Ground: true, Pressed: true, Held: true}
	result := state.Step(rules, dt, in)
	ins.WatchRules(&rules, &state, dt, in, result)

	fmt.Println(result)
	// Output: jump from ground
}
