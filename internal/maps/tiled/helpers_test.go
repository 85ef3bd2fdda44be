package tiled_test

import (
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/klauspost/compress/zstd"

	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/internal/maps/editor"
	"github.com/coyote/coyote/internal/maps/tiled"
)

func vec(x, y float64) collide.Vec { return collide.Vec{X: x, Y: y} }

func rect(left, top, right, bottom float64) collide.Rect {
	return collide.Rect{Min: vec(left, top), Max: vec(right, bottom)}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func says(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("the error should say %q: %v", part, err)
		}
	}
}

// eachCell visits the cells that are not empty.
func eachCell(l editor.Layer, visit func(col, row int, tile editor.Tile)) {
	for _, c := range l.Chunks {
		for i, index := range c.Cells {
			if index != 0 {
				visit(c.Col+i%c.Cols, c.Row+i/c.Cols, l.Palette[index])
			}
		}
	}
}

// files is a folder of small files. The map is maps/cave.
type files map[string]string

func (f files) fs() fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, text := range f {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return fsys
}

func (f files) read() (*editor.Map, error) {
	return tiled.Read(f.fs(), "maps/cave", []byte(f["maps/cave"]), editor.Options{})
}

func (f files) load(t *testing.T) *editor.Map {
	t.Helper()
	m, err := f.read()
	must(t, err)
	return m
}

func only(text string) files { return files{"maps/cave": text} }

const (
	xmlTiles  = `<tileset firstgid="1" name="rock" tilewidth="16" tileheight="16"><image source="absent.png"/></tileset>`
	jsonTiles = `"tilesets":[{"firstgid":1,"name":"rock","tilewidth":16,"tileheight":16,"image":"absent.png"}]`
)

// tmx and tmj are a map of 3 x 2 cells.
func tmx(body string) string {
	return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" +
		`<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">` + "\n" + body + "\n</map>\n"
}

func tmj(body string) string {
	return `{"type":"map","orientation":"orthogonal","width":3,"height":2,"tilewidth":16,"tileheight":16,` + "\n" + body + "\n}\n"
}

func xmlCells(attributes, cells string) string {
	return tmx(xmlTiles + `<layer name="Walls" width="3" height="2"><data ` + attributes + `>` + cells + `</data></layer>`)
}

func jsonCells(fields string) string {
	return tmj(jsonTiles + `,"layers":[{"type":"tilelayer","name":"Walls","width":3,"height":2,` + fields + `}]`)
}

func xmlObjects(objects string) string {
	return tmx(xmlTiles + `<objectgroup name="Things">` + objects + `</objectgroup>`)
}

func jsonObjects(objects string) string {
	return tmj(jsonTiles + `,"layers":[{"type":"objectgroup","name":"Things","objects":[` + objects + `]}]`)
}

// pack is cells in base64.
func pack(t testing.TB, compression string, cells []uint32) string {
	t.Helper()
	var text strings.Builder
	writers := []io.WriteCloser{base64.NewEncoder(base64.StdEncoding, &text)}
	switch compression {
	case "gzip":
		writers = append(writers, gzip.NewWriter(writers[0]))
	case "zlib":
		writers = append(writers, zlib.NewWriter(writers[0]))
	case "zstd":
		w, err := zstd.NewWriter(writers[0])
		must(t, err)
		writers = append(writers, w)
	}
	must(t, binary.Write(writers[len(writers)-1], binary.LittleEndian, cells))
	for _, w := range slices.Backward(writers) {
		must(t, w.Close())
	}
	return text.String()
}
