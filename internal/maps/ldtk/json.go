package ldtk

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"iter"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const saveAgain = "open the project in LDtk and save it again"

// decodeFile reads a whole file, and starts every error with its name.
func decodeFile(name string, data []byte, into any) error {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err == nil {
		err = decode(data, into)
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(data[:syntax.Offset], []byte("\n"))
		return fmt.Errorf("%s:%d: %w; the file is cut short or damaged, so restore it from a backup", name, line, err)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

func decode(data []byte, into any) error {
	err := json.Unmarshal(data, into)
	wrong, ok := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case ok && wrong.Field == "":
		return fmt.Errorf("a JSON %.40s is out of place; %s", wrong.Value, saveAgain)
	case ok:
		return fmt.Errorf("%q cannot be a JSON %.40s; %s", wrong.Field, wrong.Value, saveAgain)
	}
	return err
}

// A list is the text of a JSON array, or nil for null. It is decoded an element
// at a time, so that a limit is met before the memory is spent, and so that
// the levels that were not chosen cost nothing.
type list[T any] []byte

// UnmarshalJSON keeps the text without a copy: no file is changed once read.
func (l *list[T]) UnmarshalJSON(text []byte) error {
	if text[0] != '[' {
		return json.Unmarshal(text, new([]struct{})) // which takes null, and words the error for the rest
	}
	*l = text
	return nil
}

// texts yields each element's text. The list is known to be valid JSON.
func (l list[T]) texts() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		start, depth, quoted := 1, 0, false
		for i := start; i < len(l); i++ {
			switch c := l[i]; {
			case quoted && c == '\\':
				i++
			case c == '"':
				quoted = !quoted
			case quoted:
			case depth == 0 && (c == ',' || c == ']'):
				if text := bytes.TrimSpace(l[start:i]); len(text) > 0 && !yield(text) {
					return
				}
				start = i + 1
			case c == '[' || c == '{':
				depth++
			case c == ']' || c == '}':
				depth--
			}
		}
	}
}

func (l list[T]) count() (n int) {
	for range l.texts() {
		n++
	}
	return n
}

// each decodes the elements in turn, if there are no more than most. What names them in errors.
func (l list[T]) each(what string, most int, use func(*T) error) error {
	if n := l.count(); n > most {
		return fmt.Errorf("%d %s are too many, as there is room for %d; split it into smaller parts", n, what, most)
	}
	n := 0
	for text := range l.texts() {
		n++
		var element T
		if err := decode(text, &element); err != nil {
			return fmt.Errorf("entry %d of the %s: %w", n, what, err)
		}
		if err := use(&element); err != nil {
			return err
		}
	}
	return nil
}

// index decodes definitions, by the number that they are referred to with.
func (l list[T]) index(what string, id func(*T) int) (map[int]T, error) {
	all := map[int]T{}
	return all, l.each(what, maxDefinitions, func(element *T) error {
		all[id(element)] = *element
		return nil
	})
}
