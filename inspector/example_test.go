package inspector_test

import (
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"time"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/inspector"
	"github.com/coyote/coyote/jump"
	"github.com/coyote/coyote/level"
)

func ExampleNew() {
	mux := http.NewServeMux() // the game's own debug server

	ins := inspector.New(inspector.Options{})
	mux.Handle("/debug/jump/", ins)

	page := httptest.NewRecorder()
	mux.ServeHTTP(page, httptest.NewRequest(http.MethodGet, "http://localhost/debug/jump/", nil))
	fmt.Println(page.Code, page.Header().Get("Content-Type"))
	// Output: 200 text/html; charset=utf-8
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

func ExampleListen() {
	const dt = time.Second / 60
	lvl, err := level.Parse([]byte(".P\n##########"))
	if err != nil {
		log.Fatal(err)
	}
	hero, err := coyote.New(coyote.DefaultTuning(), lvl.Spawn)
	if err != nil {
		log.Fatal(err)
	}
	ins, err := inspector.Listen("localhost:0", inspector.Options{}) // open ins.URL()
	if err != nil {
		log.Fatal(err)
	}
	defer ins.Close()

	for tick := range 20 {
		in := coyote.Input{Pressed: tick == 10}
		events := hero.Update(lvl.World, dt, in)
		ins.Watch(hero, dt, in, events)
		if events.Jump.Jumped() {
			fmt.Println(events.Jump)
		}
	}
	// Output: jump from ground
}
