package tunetext

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A document is a TOML file and where each of its values stands in it.
type document struct {
	name    string
	text    []byte
	entries []entry
	headers map[string]int // the offset of each [section] line
}

// An entry is one key and its value.
type entry struct {
	key, value string // the key in full and in lower case; the value without quotes
	from, to   int    // of the value in the text
	dotted     bool   // written with its section, as jump.coyote
	inline     bool   // inside { }
}

func scan(name string, text []byte) (*document, error) {
	if len(text) > MaxBytes {
		return nil, fmt.Errorf("%s: larger than %d KiB, so not a tuning file; `coyote tuning` prints one", name, MaxBytes>>10)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w; save it as UTF-8", name, err)
	}
	d := &document{name: name, text: text, headers: map[string]int{}}

	var p unstable.Parser
	var section []string
	for p.Reset(text); p.NextExpression(); {
		if node := p.Expression(); node.Kind == unstable.KeyValue {
			if err := d.add(section, node, false); err != nil {
				return nil, err
			}
		} else {
			var at int
			section, at = keyOf(node)
			d.headers[strings.Join(section, ".")] = at
		}
	}
	if bad, ok := errors.AsType[*unstable.ParserError](p.Error()); ok {
		at := len(text)
		if len(bad.Highlight) > 0 {
			at = int(p.Range(bad.Highlight).Offset)
		}
		line := bytes.TrimSpace(text[bytes.LastIndexByte(text[:at], '\n')+1 : d.lineEnd(at)])
		return nil, d.errorAt(at, fmt.Errorf(`%.60q is not TOML (%s); write lines such as height = 56.5 or coyote = "120ms"`, line, bad.Message))
	}
	return d, p.Error()
}

func (d *document) add(section []string, pair *unstable.Node, inline bool) error {
	own, at := keyOf(pair)
	path, value := slices.Concat(section, own), pair.Value()
	e := entry{
		key: strings.Join(path, "."), value: string(value.Data), dotted: len(own) > 1, inline: inline,
		from: int(value.Raw.Offset), to: int(value.Raw.Offset + value.Raw.Length),
	}
	switch {
	case value.Kind == unstable.InlineTable && !inline:
		for pairs := value.Children(); pairs.Next(); {
			if err := d.add(path, pairs.Node(), true); err != nil {
				return err
			}
		}
		return nil
	case value.Kind == unstable.InlineTable || value.Kind == unstable.Array:
		return d.errorAt(at, fmt.Errorf("%.64q holds several values; give it one", e.key))
	case value.Kind == unstable.Integer || value.Kind == unstable.Float:
		e.value = strings.ReplaceAll(e.value, "_", "")
	}
	if first, ok := d.find(e.key); ok {
		return d.errorAt(at, fmt.Errorf("%.64q is also set on line %d; keep one of the two", e.key, d.line(first.from)))
	}
	d.entries = append(d.entries, e)
	return nil
}

// keyOf returns the parts of a key in lower case, and where it starts.
func keyOf(node *unstable.Node) (parts []string, at int) {
	for key := node.Key(); key.Next(); {
		if parts == nil {
			at = int(key.Node().Raw.Offset)
		}
		parts = append(parts, strings.ToLower(string(key.Node().Data)))
	}
	return parts, at
}

func (d *document) find(key string) (entry, bool) {
	if i := slices.IndexFunc(d.entries, func(e entry) bool { return e.key == key }); i >= 0 {
		return d.entries[i], true
	}
	return entry{}, false
}

func (d *document) line(at int) int { return 1 + bytes.Count(d.text[:at], []byte("\n")) }

// lineEnd is the offset of the end of the line that holds at, before its line break.
func (d *document) lineEnd(at int) int {
	if n := bytes.IndexAny(d.text[at:], "\r\n"); n >= 0 {
		return at + n
	}
	return len(d.text)
}

func (d *document) errorAt(at int, err error) error {
	return fmt.Errorf("%s:%d: %w", d.name, d.line(at), err)
}
