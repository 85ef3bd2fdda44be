// Package panel is the inspector without its transport: a page, and a [Hub]
// that stands between that page and a running game. A native game reaches the
// page over HTTP, and the wasm playground by plain calls.
package panel

import (
	"cmp"
	"embed"
	"io/fs"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/internal/analysis/press"
	"github.com/coyote/coyote/jump"
)

//go:embed page
var embedded embed.FS

// Files holds panel.js, the modules that it imports, panel.css and index.html.
var Files, _ = fs.Sub(embedded, "page") // fails only on a malformed name

// Options set up a [Hub].
type Options struct {
	File  string  // the tuning file to save to; if empty, the page offers a download
	Scale float64 // by which presets and recommended ranges fit the level; 0 leaves them as they are
}

// Hub carries ticks from one game to any number of viewers, and their changes
// back. [Hub.Call] is safe from any goroutine. The other methods belong to the
// game's goroutine, and never wait.
type Hub struct {
	scale float64
	run   string // tells a page that the game has restarted

	ring    ring
	history history
	shared  sharedTuning
	file    tuningFile

	// Only the game touches these.
	now   time.Duration
	rules jump.Rules // as last shown
}

// New returns a hub that has seen no tick.
func New(opts Options) *Hub {
	scale := cmp.Or(opts.Scale, 1)
	return &Hub{scale: scale, run: strconv.FormatUint(rand.Uint64(), 36), file: tuningFile{path: opts.File, scale: scale}}
}

// Record adds the tick that hero has just run.
func (h *Hub) Record(hero *coyote.Character, dt time.Duration, in coyote.Input, ev coyote.Events) {
	t := press.TickOf(hero, h.now, dt, in, ev)
	h.add(dt, hero.CoyoteLeft(), hero.BufferLeft(), hero.Vel.Y, marksOf(&t, in.Held))
}

func (h *Hub) add(dt, coyoteLeft, bufferLeft time.Duration, vy float64, m marks) {
	h.now += dt
	h.ring.add(frame{h.now, float32(millis(coyoteLeft)), float32(millis(bufferLeft)), float32(vy), m})
}

// Show tells the page the game's tuning. Call it on every tick.
func (h *Hub) Show(t coyote.Tuning) { h.shared.show(&t, false) }

// Take returns the tuning last shown with the page's changes made to it,
// or false if there are none.
func (h *Hub) Take() (t coyote.Tuning, ok bool) {
	if h.shared.edited.Load() {
		return h.shared.take()
	}
	return t, false
}

// TookReset reports, once, that [Hub.Take] has returned the page's Reset,
// even one that changed no value.
func (h *Hub) TookReset() bool {
	took := h.shared.tookReset
	h.shared.tookReset = false
	return took
}

// Watch does the work of Record, Show and Take for a game that needs no say in them.
func (h *Hub) Watch(hero *coyote.Character, dt time.Duration, in coyote.Input, ev coyote.Events) {
	h.Record(hero, dt, in, ev)
	t := hero.Tuning()
	h.shared.show(&t, false)
	if !h.shared.edited.Load() {
		return
	}
	if t, ok := h.shared.take(); ok {
		_ = hero.SetTuning(t) // were it refused, the page would show the old tuning again
	}
}

// WatchRules is Watch for a game that uses only package jump.
// The page then keeps to the rules' fields.
func (h *Hub) WatchRules(rules *jump.Rules, state *jump.State, dt time.Duration, in jump.Input, r jump.Result) {
	t := press.Tick{TickStart: coyote.TickStart{Grounded: in.Ground}, Jump: r, Pressed: in.Pressed}
	h.add(dt, state.CoyoteLeft(*rules), state.BufferLeft(*rules), 0, marksOf(&t, in.Held))
	if *rules == h.rules && h.shared.delivered && !h.shared.edited.Load() {
		return
	}
	h.rules = *rules

	shown := tuningOf(*rules)
	h.shared.show(&shown, true)
	if t, ok := h.Take(); ok {
		h.shared.delivered = false // the game may set its rules back before the next tick
		adopt(&rules.Coyote, shown.Jump.Coyote, t.Jump.Coyote)
		adopt(&rules.Buffer, shown.Jump.Buffer, t.Jump.Buffer)
		adopt(&rules.AirJumps, shown.Jump.AirJumps, t.Jump.AirJumps)
		adopt(&rules.WallCoyote, shown.Wall.Coyote, t.Wall.Coyote)
	}
}

// adopt changes a rule only if the page did, since the page may show it clamped.
func adopt[T comparable](rule *T, shown, edited T) {
	if edited != shown {
		*rule = edited
	}
}

// tuningOf is the nearest valid tuning: rules have no limits, and a game may
// well ask for math.MaxInt air jumps.
func tuningOf(r jump.Rules) coyote.Tuning {
	t := defaultTuning
	t.Jump.Coyote = min(max(r.Coyote, 0), longestWindow)
	t.Jump.Buffer = min(max(r.Buffer, 0), longestWindow)
	t.Wall.Coyote = min(max(r.WallCoyote, 0), longestWindow)
	t.Jump.AirJumps = min(max(r.AirJumps, 0), mostAirJumps)
	return t
}

var (
	defaultTuning = coyote.DefaultTuning()
	longestWindow = time.Duration(limit("jump.coyote")) * time.Millisecond
	mostAirJumps  = int(limit("jump.air_jumps"))
)

func limit(key string) float64 {
	return fields[slices.IndexFunc(fields, func(f coyote.Field) bool { return f.Key == key })].Max
}

// ruleNames gives the name in [jump.Rules] of each setting that it has.
var ruleNames = map[string]string{
	"jump.coyote": "Coyote", "jump.buffer": "Buffer", "jump.air_jumps": "AirJumps", "wall.coyote": "WallCoyote",
}
