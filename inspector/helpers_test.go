package inspector_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/inspector"
)

const dt = time.Second / 60

// game is a watched character on a ledge that ends at x = 0, above a wide floor.
type game struct {
	ins   *inspector.Inspector
	hero  *coyote.Character
	world collide.World
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var spawn = collide.Vec{X: -40}

func newGame(t testing.TB, ins *inspector.Inspector) *game {
	t.Helper()
	hero, err := coyote.New(coyote.DefaultTuning(), spawn)
	must(t, err)
	g := &game{ins: ins, hero: hero}
	for _, box := range []collide.Rect{collide.XYWH(-200, 0, 200, 16), collide.XYWH(-200, 120, 2000, 16)} {
		_, err := g.world.Add(collide.Shape{Box: box})
		must(t, err)
	}
	g.play(3, coyote.Input{})
	return g
}

func listen(t *testing.T, addr string, opts inspector.Options) *game {
	t.Helper()
	ins, err := inspector.Listen(addr, opts)
	must(t, err)
	t.Cleanup(func() { must(t, ins.Close()) })
	return newGame(t, ins)
}

func (g *game) play(ticks int, in coyote.Input) (events coyote.Events) {
	for range ticks {
		events = g.hero.Update(&g.world, dt, in)
		g.ins.Watch(g.hero, dt, in, events)
	}
	return events
}

// pressLate runs off the ledge, presses some ticks late, and reports whether that jumped.
func (g *game) pressLate(ticks int) bool {
	g.hero.Respawn(spawn)
	g.play(3, coyote.Input{})
	run := coyote.Input{Move: 1}
	for g.hero.OnFloor {
		g.play(1, run)
	}
	g.play(ticks-1, run)
	events := g.play(1, coyote.Input{Move: 1, Pressed: true, Held: true})
	g.play(20, coyote.Input{Held: true})
	g.play(50, coyote.Input{})
	return events.Jump.Jumped()
}

// until ticks until the tuning is as wanted.
func (g *game) until(t *testing.T, want func(coyote.Tuning) bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !want(g.hero.Tuning()); time.Sleep(dt) {
		if time.Now().After(deadline) {
			t.Fatalf("the change never came; the tuning is %+v", g.hero.Tuning())
		}
		g.play(1, coyote.Input{})
	}
}

func request(route, body string) *http.Request {
	return httptest.NewRequest(http.MethodPost, "http://localhost:7777/call/"+route, strings.NewReader(body))
}

func send(h http.Handler, r *http.Request) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	h.ServeHTTP(w, r)
	return w
}

// reply has the parts of every route's answer.
type reply struct {
	Text    string
	Run     string
	Cursor  int
	Ticks   []struct{ N, Time float64 }
	Presses []struct{ Text, Tone string }
	Values  map[string]float64
	Arcs    struct {
		Full, Hop, Late struct{ Height, Reach float64 }
	}
}

func call(t *testing.T, h http.Handler, route, body string) (r reply) {
	t.Helper()
	w := send(h, request(route, body))
	if w.Code != http.StatusOK {
		t.Fatalf("%s %s: %d %s", route, body, w.Code, w.Body)
	}
	must(t, json.Unmarshal(w.Body.Bytes(), &r))
	return r
}

func set(t *testing.T, h http.Handler, key string, value float64) (note string) {
	t.Helper()
	return call(t, h, "set", fmt.Sprintf(`{"key": %q, "value": %v}`, key, value)).Text
}
