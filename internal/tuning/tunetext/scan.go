package tunetext

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/coyote/coyote/internal/files/tomlscan"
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

	var section []string
	for words := range tomlscan.Statements(text) {
		if err := d.check(words); err != nil {
			return nil, err
		}
		if d.word(words[0]) == "[" {
			section = keyOf(strings.Trim(d.between(words), "[]"))
			d.headers[strings.Join(section, ".")] = words[0].From
		} else if _, err := d.add(section, words, false); err != nil {
			return nil, err
		}
	}
	return d, nil
}

type span = tomlscan.Span

func (d *document) word(s span) string { return string(d.text[s.From:s.To]) }

func (d *document) between(words []span) string {
	return d.word(span{From: words[0].From, To: words[len(words)-1].To})
}

// check refuses a statement that is not TOML. Each is read by itself, so that a
// section may be opened twice.
func (d *document) check(words []span) error {
	err := toml.Unmarshal([]byte(d.between(words)), new(map[string]any))
	if err == nil {
		return nil
	}
	at := words[0].From
	return d.errorAt(at, fmt.Errorf(`%.60q is not TOML (%s); write lines such as height = 56.5 or coyote = "120ms"`,
		bytes.TrimSpace(d.text[at:d.lineEnd(at)]), strings.TrimPrefix(err.Error(), "toml: ")))
}

// add takes a key and its value from the start of words, and returns the rest.
func (d *document) add(section []string, words []span, inline bool) (rest []span, err error) {
	equals := slices.IndexFunc(words, func(s span) bool { return d.word(s) == "=" })
	own, at, rest := keyOf(d.between(words[:equals])), words[0].From, words[equals+1:]
	path := slices.Concat(section, own)
	e := entry{key: strings.Join(path, "."), dotted: len(own) > 1, inline: inline}
	switch first := d.word(rest[0]); {
	case first == "{" && !inline:
		for len(rest) > 2 && err == nil { // rest starts with the brace or a comma
			rest, err = d.add(path, rest[1:], true)
		}
		return nil, err
	case first == "{" || first == "[":
		return nil, d.errorAt(at, fmt.Errorf("%.64q holds several values; give it one", e.key))
	}

	end := slices.IndexFunc(rest, func(s span) bool { return d.word(s) == "," || d.word(s) == "}" })
	if end < 0 {
		end = len(rest)
	}
	e.from, e.to, e.value = rest[0].From, rest[end-1].To, valueOf(d.between(rest[:end]))
	if first, ok := d.find(e.key); ok {
		return nil, d.errorAt(at, fmt.Errorf("%.64q is also set on line %d; keep one of the two", e.key, d.line(first.from)))
	}
	d.entries = append(d.entries, e)
	return rest[end:], nil
}

// keyOf returns the parts of a checked key, in lower case.
func keyOf(text string) []string {
	parts := tomlscan.Key(text)
	for i, part := range parts {
		parts[i] = strings.ToLower(part)
	}
	return parts
}

// valueOf returns a checked value as it is written, without quotes or underscores.
func valueOf(text string) string {
	var quoted struct{ V string }
	if toml.Unmarshal([]byte("v="+text), &quoted) == nil {
		return quoted.V
	}
	return strings.ReplaceAll(text, "_", "")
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
