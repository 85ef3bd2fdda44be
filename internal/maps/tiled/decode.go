package tiled

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/coyote/coyote/internal/maps/editor"
)

const resave = "restore the file, or open it in Tiled and save it again"

// refusalError is an error that carries its own remedy.
type refusalError struct{ error }

// open reads a tileset or a template into v.
func (r *reader) open(name, kind string, v any) error {
	data, err := r.readPart(name, kind)
	if err != nil {
		return err
	}
	return r.decode(name, data, kind, v)
}

// readPart reads a file that another refers to.
func (r *reader) readPart(name, kind string) ([]byte, error) {
	const higher = "root the fs.FS higher, at a folder that holds both the map and this file"
	data, err := editor.ReadFile(r.fsys, name)
	outside := !fs.ValidPath(name)
	switch {
	case outside && errors.Is(err, fs.ErrInvalid):
		return nil, fmt.Errorf("%s %s is outside the file system's root; %s", kind, name, higher)
	case outside && errors.Is(err, fs.ErrNotExist):
		// An embed.FS says the same of a path above its root as of a missing file.
		return nil, fmt.Errorf("%s %s: %w; put it there or, in a game, %s", kind, name, fs.ErrNotExist, higher)
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s %s: %w; put it there, or open the map in Tiled and locate it", kind, name, fs.ErrNotExist)
	case err != nil:
		return nil, fmt.Errorf("cannot read the %s: %w", kind, err)
	}
	if r.read += len(data); r.read > maxRead {
		return nil, fmt.Errorf("%s %s: more than %d MiB of tilesets, templates and rooms; remove the unused ones", kind, name, maxRead>>20)
	}
	return data, nil
}

// decode reads a map, a tileset or a template into v. A file's name does not
// tell XML from JSON, so its first character does.
func (r *reader) decode(name string, data []byte, kind string, v any) error {
	data, err := asUTF8(data)
	if err != nil {
		return fmt.Errorf("%s: %w; save it as UTF-8", name, err)
	}
	var line int
	switch text := bytes.TrimSpace(data); {
	case len(text) == 0:
		return fmt.Errorf("%s: the file is empty; %s", name, resave)
	case text[0] == '<':
		line, err = r.decodeXML(data, kind, v)
	case text[0] == '{':
		line, err = r.decodeJSON(data, kind, v)
	default:
		return fmt.Errorf("%s: neither XML nor JSON; save the %s from Tiled in one of those formats", name, kind)
	}
	if err == nil {
		return nil
	}
	if line > 0 {
		name = fmt.Sprintf("%s:%d", name, line)
	}
	if errors.As(err, new(refusalError)) {
		return fmt.Errorf("%s: %w", name, err)
	}
	return fmt.Errorf("%s: %w; %s", name, err, resave)
}

func asUTF8(data []byte) ([]byte, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return data, err
}

var errCut = errors.New("the file is cut short")

// checkKind compares what a file says it is with what it should be.
func checkKind(got, want string) error {
	switch {
	case got == want:
		return nil
	case want == "map" && got == "world":
		return refusalError{errors.New("this is a Tiled world; end its name in .world")}
	case want == "map" && (got == "tileset" || got == "template"):
		return refusalError{fmt.Errorf("this is a Tiled %s, not a map; name a map (.tmx or .tmj) that uses it", got)}
	}
	return refusalError{fmt.Errorf("this holds a %.40q, not a Tiled %s; use a %[2]s saved by Tiled", got, want)}
}

func (r *reader) decodeXML(data []byte, kind string, v any) (line int, err error) {
	// The census would find this too, but only after decoding all that it allows.
	if bytes.Count(data, []byte("<object"))-bytes.Count(data, []byte("<objectgroup")) > editor.MaxObjects {
		return 0, refusalError{errObjects}
	}
	source := xml.NewDecoder(bytes.NewReader(data))
	source.CharsetReader = func(label string, text io.Reader) (io.Reader, error) {
		if utf8.Valid(data) { // a byte order mark has already overruled the label
			return text, nil
		}
		encoding, err := encodingCalled(label)
		if err != nil || encoding == nil {
			return nil, refusalError{errors.New("that encoding is not known; save it as UTF-8")}
		}
		return encoding.NewDecoder().Reader(text), nil
	}
	err = xml.NewTokenDecoder(&countedXML{source: source, census: &r.census, kind: kind}).Decode(v)
	line, _ = source.InputPos()
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		err = errors.New(syntax.Msg)
		if strings.HasPrefix(syntax.Msg, "unexpected EOF") {
			err = errCut
		}
	} else if number, ok := errors.AsType[*strconv.NumError](err); ok {
		err = fmt.Errorf("%.40q is not a value that this attribute can have", number.Num)
	} else if errors.Is(err, io.EOF) {
		err = errCut
	}
	return line, err
}

// countedXML takes the census of the tokens that pass through it.
type countedXML struct {
	source *xml.Decoder
	census *census
	kind   string
	open   []string
}

func (c *countedXML) Token() (xml.Token, error) {
	token, err := c.source.Token()
	switch element := token.(type) {
	case xml.StartElement:
		name, depth := element.Name.Local, len(c.open)
		c.open = append(c.open, name)
		if depth == 0 {
			err = checkKind(name, c.kind)
		} else if parent := c.open[depth-1]; name != "tile" || parent != "data" && parent != "chunk" {
			if name == "objectgroup" && parent != "tile" {
				name = "layer"
			}
			if over := c.census.add(name, c.open, "group"); over != nil {
				err = refusalError{over}
			}
		}
	case xml.EndElement:
		c.open = c.open[:len(c.open)-1]
	}
	if err != nil {
		return nil, err
	}
	return token, nil
}

func (r *reader) decodeJSON(data []byte, kind string, v any) (line int, err error) {
	lineAt := func(offset int) int { return 1 + bytes.Count(data[:min(offset, len(data))], []byte("\n")) }
	if offset, err := r.countJSON(data, kind); err != nil {
		return lineAt(offset), err
	}
	err = json.Unmarshal(data, v)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return lineAt(int(syntax.Offset)), err
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return 0, fmt.Errorf("%s cannot be this %.40s", wrong.Field, wrong.Value)
	}
	return 0, err
}

// countJSON takes the census of a JSON file and checks its "type". It does not
// use json.Decoder.Token, which would allocate for every cell.
func (r *reader) countJSON(data []byte, kind string) (offset int, err error) {
	var (
		open []string // the key of each open array; "" for an object
		last []byte   // the latest string
		mark byte     // the latest colon or comma
	)
	for i := 0; i < len(data); i++ {
		switch data[i] {
		case '"':
			start := i + 1
			for i++; i < len(data) && data[i] != '"'; i++ {
				if data[i] == '\\' {
					i++
				}
			}
			if i >= len(data) {
				return i, errCut
			}
			if len(open) == 1 && mark == ':' && string(last) == "type" {
				err = checkKind(string(data[start:i]), kind)
			}
			last = data[start:i]
		case ':', ',':
			mark = data[i]
		case '[', '{':
			var parent, key string
			if len(open) > 0 {
				parent = open[len(open)-1]
			}
			if data[i] == '[' {
				key = strings.ToLower(string(last[:min(len(last), 16)]))
			}
			open = append(open, key)
			// The map's own list of layers is no group.
			if over := r.census.add(parent, open[min(2, len(open)):], "layers"); over != nil {
				err = refusalError{over}
			}
		case ']', '}':
			open = open[:max(len(open)-1, 0)]
		}
		if err != nil {
			return i, err
		}
	}
	if len(open) > 0 {
		return len(data), errCut
	}
	return 0, nil
}
