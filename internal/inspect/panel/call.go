package panel

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/internal/tuning/explain"
	"github.com/coyote/coyote/internal/tuning/tunetext"
)

// request is the body of every call; each route reads its own part.
type request struct {
	Run    string   `json:"run"`    // poll: the run that Cursor counts in
	Cursor int64    `json:"cursor"` // poll: the first frame wanted
	Key    string   `json:"key"`    // set
	Value  *float64 `json:"value"`  // set: in the field's unit
	Name   string   `json:"name"`   // preset
}

// message is the reply that is only text.
type message struct {
	Text string `json:"text"`
}

// Call answers one request from the page, JSON in and out.
// An error is worded for the page's user, and means that nothing changed.
func (h *Hub) Call(route string, body []byte) (reply []byte, err error) {
	var req request
	if len(body) > 0 {
		if err := json.Unmarshal(body, &req); err != nil {
			return nil, fmt.Errorf("reading the request: %w", err)
		}
	}
	h.shared.restore(h.file.followReload(h.shared.view()))
	answer, err := h.answer(route, req, h.shared.view())
	if err != nil {
		return nil, err
	}
	return json.Marshal(answer)
}

func (h *Hub) answer(route string, req request, s state) (any, error) {
	if route == "poll" {
		return h.poll(req, s), nil
	}
	if !s.ready {
		return nil, errors.New("the game has not run a tick yet")
	}
	switch route {
	case "describe":
		return h.describe(s), nil
	case "preview":
		a, err := explain.Fly(s.tuning, h.tick())
		return preview{a, append([]string{}, tunetext.Warnings(s.tuning)...)}, err
	case "set":
		return h.set(req, s)
	case "preset":
		t, err := coyote.Preset(req.Name)
		if err != nil {
			return nil, err
		}
		t = t.Scale(h.scale)
		h.shared.replace(t, false)
		h.file.remember(s.editsTo(t))
		return message{"Changed to the " + req.Name + " preset."}, nil
	case "reset":
		h.shared.replace(s.start, true)
		h.file.rememberReset(s)
		return message{"Back to how the game started."}, nil
	case "toml":
		return message{string(tunetext.TOMLOf(s.tuning, s.has))}, nil
	case "go":
		return message{goSource(s)}, nil
	case "save":
		report, err := h.file.save(s)
		return message{report}, err
	}
	return nil, fmt.Errorf("there is no call named %.40q", route)
}

// description is what stays the same during a run.
type description struct {
	File      string   `json:"file"`
	RulesOnly bool     `json:"rulesOnly"`
	Fields    []field  `json:"fields"`
	Presets   []preset `json:"presets"`
	Start     values   `json:"start"`
}

type field struct {
	Key  string  `json:"key"`
	Kind string  `json:"kind"` // "number", "count" or "switch"
	Unit string  `json:"unit"`
	Help string  `json:"help"`
	Min  float64 `json:"min"`
	Max  float64 `json:"max"`
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

type preset struct {
	Name   string `json:"name"`
	Values values `json:"values"`
}

type preview struct {
	Arcs     explain.Arcs `json:"arcs"`
	Warnings []string     `json:"warnings"`
}

// values are settings by key, each in its field's unit.
type values map[string]float64

func (s *state) values(t coyote.Tuning) values {
	v := values{}
	for _, f := range fields {
		if s.has(f) {
			v[f.Key] = f.Number(t)
		}
	}
	return v
}

// kindOf names the control that the page gives a setting.
func kindOf(f coyote.Field) string {
	switch f.Value(defaultTuning).(type) {
	case int:
		return "count"
	case bool:
		return "switch"
	default:
		return "number"
	}
}

func (h *Hub) describe(s state) description {
	d := description{File: h.file.path, RulesOnly: s.rulesOnly, Start: s.values(s.start)}
	for _, f := range fields {
		if strings.HasPrefix(f.Unit, "px") {
			f.Low, f.High = min(f.Low*h.scale, f.Max), min(f.High*h.scale, f.Max)
		}
		if s.has(f) {
			d.Fields = append(d.Fields, field{f.Key, kindOf(f), f.Unit, f.Help, f.Min, f.Max, f.Low, f.High})
		}
	}
	for _, name := range coyote.Presets() {
		t, _ := coyote.Preset(name) // it knows every name that it lists
		d.Presets = append(d.Presets, preset{name, s.values(t.Scale(h.scale))})
	}
	return d
}

// news is what has happened since a viewer's cursor.
type news struct {
	Run     string    `json:"run"`
	Ready   bool      `json:"ready"`
	Cursor  int64     `json:"cursor"`
	Ticks   []tick    `json:"ticks"`
	Presses []verdict `json:"presses"`
	Values  values    `json:"values"`
}

type tick struct {
	N       int64   `json:"n"`
	Time    float64 `json:"time"` // ms, as are the windows
	Coyote  float32 `json:"coyote"`
	Buffer  float32 `json:"buffer"`
	VY      float32 `json:"vy"`
	Floor   bool    `json:"floor,omitempty"`
	Held    bool    `json:"held,omitempty"`
	Pressed bool    `json:"pressed,omitempty"`
	Jumped  bool    `json:"jumped,omitempty"`
}

func (h *Hub) poll(req request, s state) news {
	if req.Run != h.run {
		req.Cursor = 0
	}
	presses, end := h.history.since(&h.ring, req.Cursor)
	first, frames := h.ring.read(req.Cursor, end)
	ticks := make([]tick, len(frames))
	for i, f := range frames {
		if vy := float64(f.vy); math.IsNaN(vy) || math.IsInf(vy, 0) { // JSON has neither
			f.vy = 0
		}
		ticks[i] = tick{
			first + int64(i), millis(f.time), f.coyote, f.buffer, f.vy,
			f.marks.has(onFloor), f.marks.has(held), f.marks.has(pressed), f.marks.jump().Jumped(),
		}
	}
	return news{h.run, s.ready, end, ticks, presses, s.values(s.tuning)}
}

// tick is the length of the game's latest tick, or 60 Hz for want of a sensible one.
func (h *Hub) tick() time.Duration {
	end := h.ring.count.Load()
	if _, f := h.ring.read(end-2, end); len(f) == 2 {
		if dt := f[1].time - f[0].time; dt >= time.Millisecond && dt <= 100*time.Millisecond {
			return dt
		}
	}
	return time.Second / 60
}

func (h *Hub) set(req request, s state) (message, error) {
	i := slices.IndexFunc(fields, func(f coyote.Field) bool { return f.Key == req.Key && s.has(f) })
	if i < 0 {
		return message{}, fmt.Errorf("this game has no setting %.64q", req.Key)
	}
	if req.Value == nil {
		return message{}, fmt.Errorf("%s has no value; give a number", req.Key)
	}
	text := strconv.FormatFloat(*req.Value, 'f', -1, 64)
	if fields[i].Unit == "ms" {
		text += "ms"
	}
	made, note, err := h.shared.set(req.Key, text)
	if err != nil {
		return message{}, err
	}
	h.file.remember(made)
	return message{note}, nil
}
