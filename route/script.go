package route

import (
	"math"
	"slices"
	"time"

	"github.com/coyote/coyote"
)

// buttons is the input of one tick. The bits from firstMove up count which of
// the game's own moves starts on it, from 1.
type buttons uint16

const (
	left buttons = 1 << iota
	right
	down
	up
	held
	pressed
	firstMove

	steering = left | right
	lasting  = pressed - 1 // the buttons that stay down
	maxMoves = 16
)

func steer(way int) buttons { return [...]buttons{left, 0, right}[way+1] }

// way is -1 for left, 1 for right and 0 for neither.
func (b buttons) way() int { return int(b&right>>1) - int(b&left) }

func (b buttons) move() int { return int(b / firstMove) }

// timed reports whether the tick asks for timing: it jumps, or starts a move.
func (b buttons) timed() bool { return b&(pressed|down) == pressed || b >= firstMove }

func (b buttons) input() coyote.Input {
	return coyote.Input{Move: float64(b.way()), Pressed: b&pressed != 0, Held: b&held != 0, Down: b&down != 0, Up: b&up != 0}
}

// A script has the buttons of each tick. It is never empty, and after its end the last ones stay down.
type script []buttons

func (s script) at(tick int) buttons {
	if tick < len(s) {
		return s[tick]
	}
	return s[len(s)-1] & lasting
}

// appendTo adds the first ticks of s to another script.
func (s script) appendTo(to script, ticks int) script {
	for tick := range ticks {
		to = append(to, s.at(tick))
	}
	return to
}

// after returns s, delayed by ticks on which b is down.
func (s script) after(b buttons, ticks int) script {
	return append(slices.Repeat(script{b}, ticks), s...)
}

// with returns s with more buttons on its first tick.
func (s script) with(b buttons) script { return append(script{s[0] | b}, s[1:]...) }

// heldFromPress mends s so that one finger could play it: jump is held only from a press on.
func (s script) heldFromPress() script {
	holding := false
	for i, b := range s {
		holding = b&pressed != 0 || holding && b&held != 0
		if s[i] &^= held; holding {
			s[i] |= held
		}
	}
	return s
}

// A menu is the scripts to try from some state, in stages.
type menu [stages][]script

const (
	goOn = iota
	otherWalks
	likelyJumps
	otherJumps
	stages
)

// menus has a menu for each stance, by the way that the hero is going, plus 1.
type menus struct {
	standing, edge, thrown, climbing, swimming [3]menu

	press, drop, climb []script // added where they are possible
	moves              []script

	more, everyHold [3][]script // for measuring slack; the last only where it is tight
}

// A plan steers forward (1), not at all (0) or back (-1) until each time, and
// then as its last number says: way, time, way, time, way. Times are in rise times.
type plan []float64

const (
	noJump   = 0
	tap      = 1e-9
	shortHop = 0.35
	fullJump = 1.6 // past the hang at the apex
)

// writer turns plans into scripts for one tuning and tick rate.
type writer struct {
	rise     float64 // ticks
	variable bool    // letting go shortens a jump
}

func (w writer) script(way int, hold float64, p plan) script {
	if hold != noJump && !w.variable {
		hold = fullJump
	}
	var s script
	for i := 1; i < len(p); i += 2 {
		s = script{steer(way * int(p[i-1]))}.appendTo(s, max(int(math.Round(p[i]*w.rise))-len(s), 1))
	}
	ticks := int(math.Ceil(hold * w.rise))
	s = script{steer(way * int(p[len(p)-1]))}.appendTo(s, max(ticks-len(s), 0)+1)
	for i := range ticks {
		s[i] |= held
	}
	if hold != noJump {
		s[0] |= pressed
	}
	return s
}

func (w writer) scripts(way int, hold float64, plans ...plan) (all []script) {
	for _, p := range plans {
		all = append(all, w.script(way, hold, p))
	}
	return all
}

// jumps are the ways to jump at a run, the longest first.
func (w writer) jumps(way int) []script {
	return distinct(
		w.scripts(way, fullJump, plan{1}, plan{1, 0.5, 0}, plan{1, 1, 0}, plan{1, 1.4, 0}, plan{0, 0.6, 1}, plan{1, 0.4, -1}),
		w.scripts(way, shortHop, plan{1}),
		w.scripts(way, tap, plan{1}, plan{1, 0.4, 0}))
}

func newMenus(t coyote.Tuning, dt time.Duration, moves int) *menus {
	w := writer{float64(t.Jump.RiseTime) / float64(dt), t.Jump.MinHeight > 0 && t.Jump.MinHeight < t.Jump.Height}
	walks, straightUp := []script{{left}, {right}, {0}}, w.script(0, fullJump, plan{0})
	lateness := int((t.Jump.Coyote + time.Microsecond) / dt)

	m := &menus{press: []script{straightUp}, climb: []script{{up}, {down}}}
	m.standing[1] = menu{goOn: walks, likelyJumps: {straightUp}}
	m.climbing[1], m.swimming[1], m.thrown[1] = m.standing[1], m.standing[1], menu{goOn: walks}
	m.climbing[1][goOn] = walks[:2]
	for _, way := range [...]int{-1, 1} {
		jumps := w.jumps(way)
		m.standing[way+1] = menu{{{steer(way)}}, {{steer(-way)}, {0}}, jumps[:1], jumps[1:]}

		falls := w.scripts(way, noJump, plan{1}, plan{1, tap, 0}, plan{1, tap, -1}, plan{1, 0.5, 0}, plan{1, 1, 0},
			plan{1, tap, 0, 0.6, -1}, plan{1, tap, 0, 0.7, 1}, plan{1, tap, 0, 1.2, -1})
		edge := &m.edge[way+1]
		edge[goOn], edge[likelyJumps] = falls[:1], []script{jumps[0].after(steer(way), lateness)}
		edge[otherJumps] = slices.Concat(falls[1:], jumps)
		if lateness > 0 {
			edge[otherJumps] = append(edge[otherJumps], jumps[0].after(steer(way), (lateness+1)/2))
			for _, late := range jumps[len(jumps)-2:] {
				edge[otherJumps] = append(edge[otherJumps], late.after(steer(way), lateness))
			}
		}

		for _, hold := range []float64{0.08, 0.13, 0.18, 0.25, 0.5, 0.7} {
			m.more[way+1] = append(m.more[way+1], w.script(way, hold, plan{1}))
		}
		m.more[way+1] = append(m.more[way+1], w.scripts(way, fullJump, plan{1, 0.25, 0}, plan{1, 0.75, 0}, plan{1, 1.2, 0}, plan{1, 1.6, 0})...)

		for i := range 24 {
			m.everyHold[way+1] = distinct(m.everyHold[way+1], w.scripts(way, float64(i+1)/22, plan{1}))
		}

		// From rest: up and over, or out and back onto a ledge overhead.
		rest := &m.standing[1]
		rest[likelyJumps] = append(rest[likelyJumps], jumps[0])
		rest[otherJumps] = append(rest[otherJumps], w.scripts(way, fullJump, plan{0, 0.8, 1}, plan{1, 0.3, 0, 0.6, -1})...)

		m.climbing[1][likelyJumps] = append(m.climbing[1][likelyJumps], jumps[0])
		m.climbing[1][otherJumps] = append(m.climbing[1][otherJumps], jumps[2], jumps[len(jumps)-1])
		m.swimming[1][likelyJumps] = append(m.swimming[1][likelyJumps], jumps[0])
		m.thrown[1][otherJumps] = append(m.thrown[1][otherJumps], w.scripts(way, noJump, plan{1, 0.4, 0}, plan{1, 0.8, 0}, plan{1, 1.3, 0}, plan{1, 1.8, 0},
			plan{0, 0.5, 1}, plan{0, 1, 1}, plan{0, 1.5, 1}, plan{1, 0.5, -1})...)
		m.press = append(m.press, w.scripts(way, fullJump, plan{1}, plan{1, 0.7, 0})...)
		for move := range moves {
			for _, s := range w.scripts(way, noJump, plan{1, tap, 1}, plan{1, tap, 0}) {
				m.moves = append(m.moves, s.with(firstMove*buttons(move+1)))
			}
		}
	}
	for _, walk := range walks {
		m.drop = append(m.drop, walk.after(down|held|pressed, 1))
	}
	return m
}

// distinct joins lists of scripts, and leaves out repeats.
func distinct(lists ...[]script) (all []script) {
	for _, s := range slices.Concat(lists...) {
		if !slices.ContainsFunc(all, func(other script) bool { return slices.Equal(s, other) }) {
			all = append(all, s)
		}
	}
	return all
}
