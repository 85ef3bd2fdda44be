package jump_test

import (
	"strings"
	"testing"
	"time"

	"github.com/coyote/coyote/jump"
)

const (
	ms = time.Millisecond
	dt = time.Second / 60
)

// play runs a script of one letter a tick: g is on the ground, w on a wall,
// l about to land, b blocked and a in the air. A capital is a press.
// The button is held throughout. It returns the results that aren't empty.
func play(s *jump.State, rules jump.Rules, dt time.Duration, script string) map[int]jump.Result {
	results := map[int]jump.Result{}
	for tick, letter := range script {
		where := strings.ToLower(string(letter))
		r := s.Step(rules, dt, jump.Input{
			Ground: where == "g", Wall: where == "w", Landing: where == "l", Blocked: where == "b",
			Pressed: where != string(letter), Held: true,
		})
		if r != (jump.Result{}) {
			results[tick] = r
		}
	}
	return results
}

func expect(t *testing.T, rules jump.Rules, dt time.Duration, script string, want map[int]jump.Result) {
	t.Helper()
	got := play(new(jump.State), rules, dt, script)
	for tick := range len(script) {
		if got[tick] != want[tick] {
			t.Errorf("%s at %v a tick: tick %d is %q; want %q", script, dt, tick, got[tick], want[tick])
		}
	}
}

func air(ticks int) string { return strings.Repeat("a", ticks) }

var (
	grounded = jump.Result{From: jump.Ground}
	expired  = jump.Result{Dropped: jump.Expired}
)

func TestWindowsEndOnTheirLastTick(t *testing.T) {
	for window, byRate := range map[time.Duration]map[time.Duration]int{
		100 * ms: {30: 3, 50: 5, 60: 6, 120: 12, 144: 14, 240: 24},
		120 * ms: {30: 3, 50: 6, 60: 7, 120: 14, 144: 17, 240: 28},
	} {
		for hz, k := range byRate {
			// Games round a tick's length either way.
			for _, dt := range []time.Duration{time.Second / hz, time.Second/hz + 1} {
				last := time.Duration(k) * dt
				expect(t, jump.Rules{Coyote: window}, dt, "g"+air(k-1)+"A", map[int]jump.Result{k: {From: jump.Ground, Late: last}})
				expect(t, jump.Rules{Coyote: window}, dt, "g"+air(k)+"Aa", map[int]jump.Result{k + 2: expired})
				expect(t, jump.Rules{WallCoyote: window}, dt, "w"+air(k-1)+"A", map[int]jump.Result{k: {From: jump.Wall, Late: last}})
				expect(t, jump.Rules{WallCoyote: window}, dt, "w"+air(k)+"Aa", map[int]jump.Result{k + 2: expired})
				expect(t, jump.Rules{Buffer: window}, dt, "A"+air(k-1)+"g", map[int]jump.Result{k: {From: jump.Ground, Early: last}})
				expect(t, jump.Rules{Buffer: window}, dt, "A"+air(k)+"g", map[int]jump.Result{k + 1: expired})
			}
		}
	}
}

func TestZeroWindowsStillJumpOnTheGround(t *testing.T) {
	expect(t, jump.Rules{}, dt, "gG", map[int]jump.Result{1: grounded})
	expect(t, jump.Rules{}, dt, "gaAa", map[int]jump.Result{3: expired})
	expect(t, jump.Rules{}, dt, "Agg", map[int]jump.Result{1: expired})
	expect(t, jump.Rules{Coyote: -ms, Buffer: -ms}, dt, "G", map[int]jump.Result{0: grounded})
}

func TestJumpSpendsBothWindows(t *testing.T) {
	expect(t, jump.DefaultRules(), dt, "GaA"+air(8), map[int]jump.Result{0: grounded, 10: expired})
	expect(t, jump.DefaultRules(), dt, "Gagggg", map[int]jump.Result{0: grounded})
}

func TestLingeringFloorFlagGivesNoSecondJump(t *testing.T) {
	expect(t, jump.DefaultRules(), dt, "GgaaA"+air(8), map[int]jump.Result{0: grounded, 12: expired})
	expect(t, jump.DefaultRules(), dt, "GggGa"+air(7), map[int]jump.Result{0: grounded, 11: expired})
}

func TestFlushCeilingDoesNotLockJumping(t *testing.T) {
	expect(t, jump.DefaultRules(), dt, "GgggG", map[int]jump.Result{0: grounded, 4: grounded})
}

func TestNewerPressReplacesOlder(t *testing.T) {
	expect(t, jump.DefaultRules(), dt, "AaAaG", map[int]jump.Result{
		2: {Dropped: jump.Replaced},
		4: {Dropped: jump.Replaced, From: jump.Ground},
	})
}

func TestPriorityIsGroundWallAir(t *testing.T) {
	rules := jump.DefaultRules()
	rules.AirJumps = 1
	expect(t, rules, dt, "gWaWaAA"+air(8), map[int]jump.Result{
		1: {From: jump.Ground, Late: dt}, 3: {From: jump.Wall}, 5: {From: jump.Air}, 14: expired,
	})
}

func TestPressWaitsForALandingAndFallsBackOnTheAirJump(t *testing.T) {
	rules := jump.Rules{Buffer: 100 * ms, AirJumps: 1}
	expect(t, rules, dt, "Lllg", map[int]jump.Result{3: {From: jump.Ground, Early: 3 * dt}})
	expect(t, rules, dt, "Llllllll", map[int]jump.Result{6: {From: jump.Air, Early: 6 * dt}})
}

func TestBlockedPressWaits(t *testing.T) {
	expect(t, jump.DefaultRules(), dt, "gBbg", map[int]jump.Result{3: {From: jump.Ground, Early: 2 * dt}})
}

func TestLaunchClosesCoyoteTimeAndCancelsThePress(t *testing.T) {
	var s jump.State
	rules := jump.DefaultRules()
	play(&s, rules, dt, "gB")
	s.Launch()
	got := play(&s, rules, dt, "gA"+air(8))
	if len(got) != 2 || got[0].Dropped != jump.Cancelled || got[9] != expired {
		t.Errorf("got %v; want a cancelled press and an expired one", got)
	}
}

func TestCutComesOnceAndOnlyForOwnJump(t *testing.T) {
	var s jump.State
	cut := func(in jump.Input) bool { return s.Step(jump.DefaultRules(), dt, in).Cut }
	if cut(jump.Input{Ground: true, Pressed: true, Held: true}) || cut(jump.Input{Held: true}) {
		t.Error("cut while held")
	}
	if !cut(jump.Input{}) || cut(jump.Input{}) {
		t.Error("want one cut, on release")
	}
	cut(jump.Input{Ground: true, Pressed: true, Held: true})
	if s.Launch(); cut(jump.Input{}) {
		t.Error("cut a launch")
	}
}

func TestTimeLeftDrains(t *testing.T) {
	rules := jump.DefaultRules()
	for script, want := range map[string][2]time.Duration{
		"":    {0, 0},
		"g":   {120 * ms, 0},
		"gaa": {100 * ms, 0},
		"Aaa": {0, 100 * ms},
		"gaA": {0, 0},
	} {
		var s jump.State
		play(&s, rules, 10*ms, script)
		if got := [2]time.Duration{s.CoyoteLeft(rules), s.BufferLeft(rules)}; got != want {
			t.Errorf("after %q: coyote and buffer left are %v; want %v", script, got, want)
		}
	}
}

func TestResultsReadAsSentences(t *testing.T) {
	for want, r := range map[string]jump.Result{
		"nothing":                                {},
		"jump released":                          {Cut: true},
		"jump from ground, 50ms late":            {From: jump.Ground, Late: 3 * dt, Cut: true},
		"jump from wall, 17ms early":             {From: jump.Wall, Early: dt},
		"press dropped: expired":                 expired,
		"press dropped: replaced; jump from air": {Dropped: jump.Replaced, From: jump.Air},
	} {
		if got := r.String(); got != want {
			t.Errorf("got %q; want %q", got, want)
		}
	}
}

func TestStepDoesNotAllocate(t *testing.T) {
	var s jump.State
	if n := testing.AllocsPerRun(100, func() { s.Step(jump.DefaultRules(), dt, jump.Input{Ground: true, Pressed: true}) }); n != 0 {
		t.Errorf("%v allocations a tick", n)
	}
}

func TestStateSurvivesMarshalling(t *testing.T) {
	rules := jump.DefaultRules()
	rules.AirJumps = 2
	for _, script := range []string{"", "gaB", "waa", "Gg", "Ww", "Aa"} {
		var saved, read jump.State
		play(&saved, rules, dt, script)
		data, _ := saved.MarshalBinary()
		if err := read.UnmarshalBinary(data); err != nil || read != saved {
			t.Errorf("after %q: got %+v, error %v; want %+v", script, read, err, saved)
		}
		if read.UnmarshalBinary(data[1:]) == nil || read.UnmarshalBinary(append([]byte{2}, data[1:]...)) == nil || read != saved {
			t.Errorf("after %q: cut or newer bytes were read", script)
		}
	}
}

func BenchmarkStep(b *testing.B) {
	var s jump.State
	rules := jump.DefaultRules()
	for tick := 0; b.Loop(); tick++ {
		s.Step(rules, dt, jump.Input{Ground: tick&63 < 16, Pressed: tick&31 == 20, Held: true})
	}
}
