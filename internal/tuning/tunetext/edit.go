package tunetext

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/coyote/coyote"
)

// Rewrite returns text changed as little as it takes to give t, whatever base
// it is later read over, and whether or not its preset is then scaled.
// Comments, order and line endings stay.
func Rewrite(name string, text []byte, t coyote.Tuning, scale float64) ([]byte, error) {
	d, err := scan(name, text)
	if err != nil {
		return nil, err
	}
	scaled, err := d.tuning(coyote.DefaultTuning().Scale(scale), scale)
	if err != nil {
		return nil, err
	}
	var changed []string
	pinned := true // every setting is given, by a key or by a preset
	for _, f := range coyote.Fields() {
		_, written := d.find(f.Key)
		if f.Value(t) != f.Value(scaled) || !written && f.Value(t) != f.Value(t.Scale(scale)) {
			changed = append(changed, f.Key)
		} else if !written {
			pinned = false
		}
	}
	if _, ok := d.find("preset"); !ok && !pinned {
		d.text = d.with("preset", `"default"`)
	}
	return Edit(name, d.text, t, changed...)
}

// EditScaled is [Edit] for a game that scales its presets. It also writes the
// lengths that text leaves out, so that the file means the same unscaled.
func EditScaled(name string, text []byte, t coyote.Tuning, scale float64, keys ...string) ([]byte, error) {
	d, err := scan(name, text)
	if err != nil {
		return nil, err
	}
	var lengths []string
	for _, f := range coyote.Fields() {
		if _, written := d.find(f.Key); !written && f.Value(t) != f.Value(t.Scale(scale)) {
			lengths = append(lengths, f.Key)
		}
	}
	return Edit(name, text, t, slices.Concat(keys, lengths)...)
}

// Edit returns text with the given keys set as they are in t, and all else as it was.
func Edit(name string, text []byte, t coyote.Tuning, keys ...string) ([]byte, error) {
	for _, f := range coyote.Fields() {
		if slices.Contains(keys, f.Key) {
			d, err := scan(name, text)
			if err != nil {
				return nil, err
			}
			text = d.with(f.Key, Literal(f.Value(t)))
		}
	}
	// Never hand back a file that would not open.
	_, err := Parse(coyote.DefaultTuning(), name, text, 1)
	return text, err
}

// with returns the text with one key set, beside its neighbours and in their style.
func (d *document) with(key, literal string) []byte {
	if e, ok := d.find(key); ok {
		return d.splice(e.from, e.to, literal)
	}
	section, short, inSection := strings.Cut(key, ".")
	if !inSection {
		if e, ok := d.find("version"); ok {
			return d.addLine(e.to, key+" = "+literal)
		}
		return d.splice(0, 0, key+" = "+literal+"\n")
	}
	for _, e := range slices.Backward(d.entries) {
		switch {
		case !strings.HasPrefix(e.key, section+"."):
		case e.inline:
			return d.splice(e.to, e.to, ", "+short+" = "+literal)
		case e.dotted:
			return d.addLine(e.to, key+" = "+literal)
		default:
			return d.addLine(e.to, short+" = "+literal)
		}
	}
	if at, ok := d.headers[section]; ok {
		return d.addLine(at, short+" = "+literal)
	}
	return d.splice(len(bytes.TrimRight(d.text, "\r\n")), len(d.text), fmt.Sprintf("\n\n[%s]\n%s = %s\n", section, short, literal))
}

// addLine adds a line after the one that holds at.
func (d *document) addLine(at int, line string) []byte {
	return d.splice(d.lineEnd(at), d.lineEnd(at), "\n"+line)
}

func (d *document) splice(from, to int, text string) []byte {
	if bytes.Contains(d.text, []byte("\r\n")) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	return slices.Concat(d.text[:from], []byte(text), d.text[to:])
}
