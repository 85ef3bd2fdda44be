package inspector_test

import (
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/inspector"
	"github.com/coyote/coyote/jump"
	"github.com/coyote/coyote/tunefile"
)

func unserved(t testing.TB) *game { return newGame(t, inspector.New(inspector.Options{})) }

func TestNilInspectorDoesNothing(t *testing.T) {
	var ins *inspector.Inspector
	if !newGame(t, ins).pressLate(3) {
		t.Error("the game did not play as usual")
	}
	ins.WatchRules(&jump.Rules{}, &jump.State{}, dt, jump.Input{}, jump.Result{})
	if code := send(ins, request("poll", "")).Code; code != http.StatusNotFound || ins.URL() != "" || ins.Close() != nil {
		t.Errorf("status %d, URL %q", code, ins.URL())
	}
}

func TestEveryFieldReachesTheGameAtBothEndsOfItsRange(t *testing.T) {
	for _, f := range coyote.Fields() {
		g := unserved(t)
		for _, value := range []float64{f.Min, f.Max} {
			set(t, g.ins, f.Key, value)
			g.play(2, coyote.Input{})
			got := fmt.Sprint(f.Value(g.hero.Tuning()))
			switch v := f.Value(g.hero.Tuning()).(type) {
			case time.Duration:
				got = fmt.Sprint(v.Milliseconds())
			case bool:
				got = map[bool]string{false: "0", true: "1"}[v]
			}
			if got != fmt.Sprint(value) {
				t.Errorf("%s is %s, want %v", f.Key, got, value)
			}
			call(t, g.ins, "preview", "")
		}
	}
}

func TestPressesAreToldInThePlaygroundsWords(t *testing.T) {
	g := unserved(t)
	g.pressLate(7)
	g.pressLate(8)
	// A respawn is no landing, so this press was not early.
	g.hero.Respawn(collide.Vec{X: 100, Y: -900})
	g.play(30, coyote.Input{})
	g.play(1, coyote.Input{Pressed: true})
	g.hero.Respawn(spawn)
	g.play(30, coyote.Input{})

	var got []string
	news := call(t, g.ins, "poll", "")
	for _, p := range news.Presses {
		got = append(got, p.Text)
	}
	if want := []string{"saved: 117 ms late", "missed: 133 ms late", "no jump: respawned"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}

	g.play(5, coyote.Input{})
	if next := call(t, g.ins, "poll", fmt.Sprintf(`{"run": %q, "cursor": %d}`, news.Run, news.Cursor)); len(next.Ticks) != 5 || len(next.Presses) != 0 {
		t.Errorf("the next poll has %d ticks and %d presses, want 5 and 0", len(next.Ticks), len(next.Presses))
	}
}

func TestMovesAreNamedAndNotJudgedByTheFloor(t *testing.T) {
	g := unserved(t)
	set(t, g.ins, "jump.air_jumps", 1)
	set(t, g.ins, "wall.jump_height", 40)
	for _, shape := range []collide.Shape{
		{Box: collide.XYWH(100, 0, 100, 4), Kind: collide.OneWay},
		{Box: collide.XYWH(300, -200, 16, 320)},
	} {
		_, err := g.world.Add(shape)
		must(t, err)
	}
	g.hero.Respawn(collide.Vec{X: 150})
	g.play(5, coyote.Input{})
	g.play(1, coyote.Input{Down: true, Pressed: true})
	g.play(60, coyote.Input{})

	g.hero.Respawn(collide.Vec{X: 292, Y: -100})
	for range 2 {
		g.play(10, coyote.Input{Move: 1, Held: true})
		g.play(1, coyote.Input{Pressed: true, Held: true})
	}
	g.play(30, coyote.Input{})

	if got, want := fmt.Sprint(call(t, g.ins, "poll", "").Presses), "[{dropped through mint} {wall jump mint} {air jump mint}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestPageFollowsAGameThatTunesItselfAndUndoesNothing(t *testing.T) {
	g := unserved(t)
	set(t, g.ins, "jump.coyote", 60)
	for speed := 100.0; speed < 105; speed++ {
		tuning := g.hero.Tuning()
		tuning.Run.Speed = speed
		must(t, g.hero.SetTuning(tuning))
		g.play(1, coyote.Input{})
		page, game := call(t, g.ins, "poll", "").Values, g.hero.Tuning()
		if page["run.speed"] != speed || game.Run.Speed != speed || page["jump.coyote"] != 60 || game.Jump.Coyote != 60*time.Millisecond {
			t.Fatalf("at speed %v the page has %v and the game %+v", speed, page, game)
		}
	}
}

func TestSettingsGiveWayToASliderAndReturnAfterIt(t *testing.T) {
	start := coyote.DefaultTuning().Jump
	for _, c := range []struct {
		key         string
		to, back    float64
		height, hop float64
	}{
		{"jump.height", 5, start.Height, 5, 5},
		{"jump.min_height", 150, start.MinHeight, 150, 150},
		{"jump.fall_time", 5, float64(start.FallTime.Milliseconds()), start.Height, start.MinHeight},
	} {
		g := unserved(t)
		note := set(t, g.ins, c.key, c.to)
		g.play(1, coyote.Input{})
		if j := g.hero.Tuning().Jump; note == "" || j == start || j.Height != c.height || j.MinHeight != c.hop {
			t.Errorf("%s at %v gives %+v and the note %q", c.key, c.to, j, note)
		}
		set(t, g.ins, c.key, c.back)
		g.play(1, coyote.Input{})
		if j := g.hero.Tuning().Jump; j != start {
			t.Errorf("%s back at %v gives %+v", c.key, c.back, j)
		}
	}
}

func TestArcHasTheHeightsAskedForAndTheReachOfCoyoteTime(t *testing.T) {
	g := unserved(t)
	j := g.hero.Tuning().Jump
	a := call(t, g.ins, "preview", "").Arcs
	if math.Abs(a.Full.Height-j.Height) > 0.5 || math.Abs(a.Hop.Height-j.MinHeight) > 0.5 || a.Late.Reach <= a.Full.Reach {
		t.Errorf("arcs %+v for %+v", a, j)
	}
	set(t, g.ins, "jump.coyote", 0)
	if b := call(t, g.ins, "preview", "").Arcs; b.Late != b.Full || b.Full != a.Full {
		t.Errorf("with no coyote time, the arcs are %+v", b)
	}
}

func TestSavingRulesKeepsTheFilesOtherSettings(t *testing.T) {
	file := filepath.Join(t.TempDir(), "hero.toml")
	want, err := coyote.Preset("tight")
	must(t, err)
	must(t, tunefile.Save(file, want))

	ins, rules := inspector.New(inspector.Options{File: file}), jump.DefaultRules()
	ins.WatchRules(&rules, &jump.State{}, dt, jump.Input{}, jump.Result{})
	set(t, ins, "jump.coyote", 95)
	call(t, ins, "save", "")
	want.Jump.Coyote = 95 * time.Millisecond
	if got, err := tunefile.Load(file); err != nil || got != want {
		t.Errorf("got %+v, %v\nwant %+v", got, err, want)
	}
	if source := call(t, ins, "go", "").Text; !strings.Contains(source, "rules.Coyote = 95 * time.Millisecond\n") {
		t.Errorf("the Go source is\n%s", source)
	}
}

func TestBadRequestsAreExplainedAndChangeNothing(t *testing.T) {
	g := unserved(t)
	for _, c := range []struct{ route, body, want string }{
		{"set", `{"key": "jump.coyote", "value": -5}`, "use 0 to 10000ms"},
		{"set", `{"key": "jump.coyote", "value": 1e300}`, "jump.coyote"},
		{"set", `{"key": "jump.coyote"}`, "no value"},
		{"set", `{"key": "jump.air_jumps", "value": 1.5}`, "whole number"},
		{"set", `{"key": "jump.coyot", "value": 5}`, "no setting"},
		{"set", `{"key": `, "reading the request"},
		{"set", `{"key": "jump.coyote", "value": 5}` + strings.Repeat(" ", 4096), "the limit is 4096 bytes"},
		{"preset", `{"name": "loose"}`, "loose"},
		{"save", ``, "no tuning file"},
		{"launch", ``, "no call"},
	} {
		w := send(g.ins, request(c.route, c.body))
		g.play(1, coyote.Input{})
		if w.Code/100 != 4 || !strings.Contains(w.Body.String(), c.want) || g.hero.Tuning() != coyote.DefaultTuning() {
			t.Errorf("%s %.50s: %d %s", c.route, c.body, w.Code, w.Body)
		}
	}
}

func TestAnotherOriginOrHostChangesNothing(t *testing.T) {
	// These requests go straight to the handler, and over no network.
	for name, c := range map[string]struct {
		host, origin, site string
		allowed            bool
	}{
		"its own page":    {"localhost:7777", "http://localhost:7777", "same-origin", true},
		"a script":        {"[::1]:7777", "", "", true},
		"another site":    {"localhost:7777", "https://other.example", "cross-site", false},
		"an old browser":  {"localhost:7777", "https://other.example", "", false},
		"another port":    {"localhost:7777", "http://localhost:8080", "same-site", false},
		"a sandbox":       {"localhost:7777", "null", "", false},
		"a rebound name":  {"other.example:7777", "http://other.example:7777", "same-origin", false},
		"a look-alike":    {"localhost.other.example", "", "", false},
		"another address": {"192.0.2.7:7777", "", "", false},
	} {
		file := filepath.Join(t.TempDir(), "hero.toml")
		g := newGame(t, inspector.New(inspector.Options{File: file}))
		for _, route := range []string{"set", "save"} {
			r := request(route, `{"key": "jump.coyote", "value": 5}`)
			r.Host = c.host
			r.Header.Set("Origin", c.origin)
			r.Header.Set("Sec-Fetch-Site", c.site)
			if code := send(g.ins, r).Code; (code != http.StatusForbidden) != c.allowed {
				t.Errorf("%s: %s gives %d", name, route, code)
			}
		}
		g.play(1, coyote.Input{})
		_, err := os.Stat(file)
		if changed, saved := g.hero.Tuning() != coyote.DefaultTuning(), err == nil; changed != c.allowed || saved != c.allowed {
			t.Errorf("%s: changed %v, saved %v", name, changed, saved)
		}
	}
}

func TestALinkCannotMakeACall(t *testing.T) {
	if code := send(unserved(t).ins, httptest.NewRequest(http.MethodGet, "http://localhost/call/reset", nil)).Code; code != http.StatusNotFound {
		t.Errorf("status %d", code)
	}
}

func TestListensOnLoopbackAndExplainsABusyPort(t *testing.T) {
	addr, ok := strings.CutPrefix(listen(t, ":0", inspector.Options{}).ins.URL(), "http://127.0.0.1:")
	if !ok {
		t.Fatalf("it listens at %s", addr)
	}
	if _, err := inspector.Listen(":"+strings.TrimSuffix(addr, "/"), inspector.Options{}); err == nil || !strings.Contains(err.Error(), "another port") {
		t.Errorf("got %v", err)
	}
}

func TestASliderDoesNotBringBackAValueThatTheGameHasReplaced(t *testing.T) {
	g := unserved(t)
	set(t, g.ins, "jump.height", 5) // pushes the min height down from 14
	g.play(1, coyote.Input{})

	reloaded := coyote.DefaultTuning()
	reloaded.Jump.MinHeight = 3
	must(t, g.hero.SetTuning(reloaded))
	g.play(1, coyote.Input{})
	set(t, g.ins, "jump.height", 50)
	g.play(1, coyote.Input{})
	if j := g.hero.Tuning().Jump; j.Height != 50 || j.MinHeight != 3 {
		t.Errorf("the heights are %v and %v, want 50 and 3", j.Height, j.MinHeight)
	}
}

func TestFallTimeStepsAcrossItsForbiddenValuesBothWays(t *testing.T) {
	g := unserved(t)
	set(t, g.ins, "jump.fall_time", 10)
	for _, want := range []time.Duration{0, 10 * time.Millisecond} {
		set(t, g.ins, "jump.fall_time", 5)
		g.play(1, coyote.Input{})
		if got := g.hero.Tuning().Jump.FallTime; got != want {
			t.Errorf("the fall time is %v, want %v", got, want)
		}
	}
}

func TestRulesBeyondTheSettingsRangesAreTunedAndSavedToAnEmptyFile(t *testing.T) {
	file := filepath.Join(t.TempDir(), "hero.toml")
	must(t, os.WriteFile(file, nil, 0o600))
	ins := inspector.New(inspector.Options{File: file})
	rules := jump.Rules{Coyote: time.Hour, WallCoyote: -time.Second, AirJumps: math.MaxInt}
	want := rules
	want.Buffer = 90 * time.Millisecond

	ins.WatchRules(&rules, new(jump.State), dt, jump.Input{}, jump.Result{})
	call(t, ins, "preview", "")
	set(t, ins, "jump.buffer", 90)
	ins.WatchRules(&rules, new(jump.State), dt, jump.Input{}, jump.Result{})
	if rules != want {
		t.Errorf("the rules are %+v, want %+v", rules, want)
	}
	call(t, ins, "save", "")
	if saved, err := tunefile.Load(file); err != nil || saved.Jump.Buffer != want.Buffer || saved.Jump.AirJumps != 1000 {
		t.Errorf("saved %+v, %v", saved.Jump, err)
	}
}
