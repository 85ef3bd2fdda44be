package coyote_test

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"
	"unicode"

	"github.com/coyote/coyote"
)

// A setting added to Tuning but not to the list would be missing from flags, files and pages.
func TestFieldsListEverySettingUnderItsOwnName(t *testing.T) {
	fields, i := coyote.Fields(), 0
	var tuning coyote.Tuning
	for section, settings := range reflect.ValueOf(&tuning).Elem().Fields() {
		for setting, value := range settings.Fields() {
			key := strings.ToLower(section.Name) + "."
			for j, r := range setting.Name {
				if unicode.IsUpper(r) && j > 0 {
					key += "_"
				}
				key += string(unicode.ToLower(r))
			}
			if i == len(fields) || fields[i].Key != key {
				t.Fatalf("%s is not field %d of the list", key, i)
			}
			text := fmt.Sprint(fields[i].High)
			if fields[i].Unit == "ms" {
				text += "ms"
			}
			if err := tuning.Set(key, text); err != nil || value.IsZero() || value.Interface() != fields[i].Value(tuning) {
				t.Errorf("setting %s to %s gave %v, error %v", key, text, value, err)
			}
			i++
		}
	}
	if i != len(fields) {
		t.Errorf("the list has %d fields and Tuning %d", len(fields), i)
	}
}

func TestPresetsSurviveBeingWrittenAsText(t *testing.T) {
	for _, name := range coyote.Presets() {
		var got coyote.Tuning
		want := must(coyote.Preset(strings.ToUpper(name)))
		for _, f := range coyote.Fields() {
			if err := got.Set(f.Key, fmt.Sprint(f.Value(want))); err != nil {
				t.Fatal(err)
			}
		}
		if err := got.Validate(); err != nil || got != want {
			t.Errorf("%s came back as %+v, error %v", name, got, err)
		}
	}
}

func TestBadSettingsNameTheKeyTheValueAndTheRemedy(t *testing.T) {
	for setting, want := range map[string]string{
		"jump.buffer=-20ms":      "jump.buffer is -20ms; use 0 to 10000ms",
		"jump.coyote=120":        `jump.coyote is 120, with no unit; write "120ms" for milliseconds or "120s" for seconds`,
		"jump.coyote=soon":       `jump.coyote is "soon"; use a time, such as "120ms" or "0.12s"`,
		"run.speed=NaN":          "run.speed is NaN; use 0 to 100000 px/s",
		"jump.height=0":          "jump.height is 0; use 0.1 to 10000 px",
		"jump.height=3px":        `jump.height is "3px"; use a plain number, such as 96`,
		"jump.air_jumps=1.5":     `jump.air_jumps is "1.5"; use a whole number`,
		"run.constant_speed=meh": `run.constant_speed is "meh"; use true or false`,
		"jump.cyote=80ms":        `there is no setting "jump.cyote"; the nearest is jump.coyote`,
		"buffer=80ms":            `there is no setting "buffer"; the nearest is jump.buffer`,
	} {
		tuning := coyote.DefaultTuning()
		key, text, _ := strings.Cut(setting, "=")
		if err := tuning.Set(key, text); err == nil || err.Error() != want || tuning != coyote.DefaultTuning() {
			t.Errorf("%s: got %v; want %s, and no change", setting, err, want)
		}
	}
}

func TestBadTuningChangesNothing(t *testing.T) {
	for want, spoil := range map[string]func(*coyote.Tuning){
		"jump.min_height is 60, above jump.height; use 56 or less": func(t *coyote.Tuning) { t.Jump.MinHeight = 60 },
		"jump.fall_time is 1ms":  func(t *coyote.Tuning) { t.Jump.FallTime = ms },
		"wall.reach is +Inf":     func(t *coyote.Tuning) { t.Wall.Reach = math.Inf(1) },
		"body.width is 0; use 0": func(t *coyote.Tuning) { *t = coyote.Tuning{} },
	} {
		hero := must(coyote.New(coyote.DefaultTuning(), vec(0, 0)))
		before, tuning := *hero, coyote.DefaultTuning()
		spoil(&tuning)
		if err := hero.SetTuning(tuning); err == nil || !strings.Contains(err.Error(), want) || *hero != before {
			t.Errorf("got %v; want %q, and no change", err, want)
		}
	}
	if _, err := coyote.Preset("mario"); err == nil || !strings.Contains(err.Error(), "default, tight, casual, plain") {
		t.Errorf("an unknown preset gave %v", err)
	}
}

func TestScaledTuningPlaysTheSameRunLarger(t *testing.T) {
	play := func(k float64) *game {
		g := newGame(t, block(-99*k, 0, 999*k, 9), block(60*k, -4*k, 99*k, 9), block(220*k, -59*k, 99*k, 99*k))
		g.tune(coyote.DefaultTuning().Scale(k)).ticks(70, right)
		g.tick(coyote.Input{Move: 1, Pressed: true, Held: true})
		g.ticks(40, coyote.Input{Move: 1, Held: true})
		return g
	}
	for _, k := range []float64{0.5, 4.375} {
		g, want := play(k), play(1).Pos.Scale(k)
		g.want("x", g.Pos.X, want.X, 0.1)
		g.want("y", g.Pos.Y, want.Y, 0.1)
	}
	for _, k := range []float64{1e-9, 1e9} {
		if scaled := coyote.DefaultTuning().Scale(k); scaled.Validate() != nil {
			t.Errorf("scaled by %v: %v", k, scaled.Validate())
		}
	}
}
