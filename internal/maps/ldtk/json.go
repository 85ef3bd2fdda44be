package ldtk

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const saveAgain = "open the project in LDtk and save it again"

// decodeFile reads a whole file, and starts every error with its name.
func decodeFile(name string, data []byte, into any) error {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err == nil && json.Valid(data) {
		err = decode(bytes.TrimSpace(data), into)
	} else if err == nil {
		err = json.Unmarshal(data, into) // which says where it is wrong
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

// A holder has lists that may be most of the file.
type holder interface {
	// listNamed returns where to keep the list with a key, or nil if it is no such list.
	listNamed(key string) *[]byte
}

// decode reads valid JSON. Package json would check a holder's lists again at
// each level that they lie in, so it is given only the rest.
func decode(data []byte, into any) error {
	if h, ok := into.(holder); ok && data[0] == '{' {
		rest := []byte("{")
		for member := range parts(data) {
			key, value := splitMember(member)
			if kept := h.listNamed(string(key)); kept != nil && value[0] == '[' {
				*kept = value
			} else {
				rest = append(append(rest, member...), ',')
			}
		}
		data = append(bytes.TrimSuffix(rest, []byte(",")), '}')
	}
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

// nesting marks the bytes that start or end a string, an array or an object.
var nesting = [256]bool{'"': true, '[': true, ']': true, '{': true, '}': true}

// parts yields the text of each element of an array, or of each member of an
// object. The text is known to be valid JSON.
func parts(text []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for start, i := 1, 1; i < len(text); i++ {
			switch text[i] {
			case '"':
				i = endOfString(text, i)
			case '[', '{':
				i = endOfNest(text, i)
			case ',', ']', '}':
				if part := bytes.TrimSpace(text[start:i]); len(part) > 0 && !yield(part) {
					return
				}
				start = i + 1
			}
		}
	}
}

// endOfNest finds the bracket or brace that closes the one at i.
func endOfNest(text []byte, i int) int {
	for depth := 0; ; i++ {
		for !nesting[text[i]] {
			i++
		}
		switch text[i] {
		case '"':
			i = endOfString(text, i)
		case '[', '{':
			depth++
		default:
			if depth--; depth == 0 {
				return i
			}
		}
	}
}

// endOfString finds the quote that closes the one at i.
func endOfString(text []byte, i int) int {
	for i++; text[i] != '"'; i++ {
		if text[i] == '\\' {
			i++
		}
	}
	return i
}

func splitMember(member []byte) (key, value []byte) {
	end := endOfString(member, 0)
	start := end + 1
	for member[start] == ':' || member[start] <= ' ' {
		start++
	}
	return member[1:end], member[start:]
}

func (l list[T]) isEmpty() bool { return len(bytes.Trim(l, "[] \t\r\n")) == 0 }

// each decodes the elements in turn, if there are no more than most. What names them in errors.
func (l list[T]) each(what string, most int, use func(*T) error) error {
	const few = 1000 // so many are kept from the count, which spares the largest lists a second reading
	var first [][]byte
	n, elements := 0, parts(l)
	for text := range elements {
		if n++; n <= few {
			first = append(first, text)
		}
	}
	if n > most {
		return fmt.Errorf("%d %s are too many, as there is room for %d; split it into smaller parts", n, what, most)
	} else if n <= few {
		elements = slices.Values(first)
	}
	n = 0
	for text := range elements {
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
