package level_test

import (
	"errors"
	"io/fs"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/level"
)

func parse(t *testing.T, text string) *level.Level {
	t.Helper()
	lvl, err := level.Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return lvl
}

func rect(left, top, right, bottom float64) collide.Rect {
	return collide.Rect{Min: collide.Vec{X: left, Y: top}, Max: collide.Vec{X: right, Y: bottom}}
}

func shapes(lvl *level.Level) []collide.Shape {
	var all []collide.Shape
	for _, shape := range lvl.World.Query(lvl.Bounds) {
		shape.Points = slices.Clone(shape.Points)
		all = append(all, shape)
	}
	return all
}

func TestEachSymbolMakesItsShape(t *testing.T) {
	tile := rect(16, 16, 32, 32)
	for symbol, want := range map[string]collide.Shape{
		"#": {Kind: collide.Solid, Box: tile},
		"=": {Kind: collide.OneWay, Box: rect(16, 16, 32, 20)},
		"^": {Kind: collide.Sensor, Tag: level.Hazard, Box: rect(16, 24, 32, 32)},
		"G": {Kind: collide.Sensor, Tag: level.Goal, Box: tile},
		"C": {Kind: collide.Sensor, Tag: level.Checkpoint, Box: tile},
		"S": {Tag: level.Spring, Box: tile},
		"~": {Tag: level.Ice, Box: tile},
		"%": {Tag: level.Crumbling, Box: tile},
		"<": {Conveyor: -60, Box: tile},
		">": {Conveyor: 60, Box: tile},
	} {
		if got := shapes(parse(t, "P\n."+symbol)); !reflect.DeepEqual(got, []collide.Shape{want}) {
			t.Errorf("%s makes %+v, want %+v", symbol, got, want)
		}
	}
}

func TestSlopesRiseTheWayTheyAreDrawn(t *testing.T) {
	for symbol, peak := range map[string]collide.Vec{"/": {X: 32, Y: 16}, `\`: {X: 16, Y: 16}} {
		got := shapes(parse(t, "P\n."+symbol))
		if len(got) != 1 || got[0].Kind != collide.Solid || len(got[0].Points) != 3 {
			t.Fatalf("%s makes %+v, want one solid triangle", symbol, got)
		}
		for _, corner := range []collide.Vec{peak, {X: 16, Y: 32}, {X: 32, Y: 32}} {
			if !slices.Contains(got[0].Points, corner) {
				t.Errorf("%s has corners %v, want one at %v", symbol, got[0].Points, corner)
			}
		}
	}
}

func TestHazardHangsOnlyUnderASolidWithNoneBelow(t *testing.T) {
	upper, lower := rect(1, 17, 15, 23), rect(1, 25, 15, 31)
	for text, hangs := range map[string]bool{
		"#P\n^":    true,
		"#P\n^\n=": true,
		"#P\n^\n#": false,
		".P\n^\n#": false,
		"=P\n^":    false,
	} {
		world := parse(t, text).World
		if world.Touches(upper, level.Hazard) != hangs || world.Touches(lower, level.Hazard) == hangs {
			t.Errorf("%q: the hazard is in the wrong half; want hanging = %v", text, hangs)
		}
	}
}

func TestFirstSpawnInReadingOrderCounts(t *testing.T) {
	if got, want := parse(t, "\n..P.P\nP\n#####").Spawn, (collide.Vec{X: 40, Y: 32}); got != want {
		t.Errorf("spawn at %v, want %v", got, want)
	}
}

func TestLevelAsPeopleSaveItLoadsTheSame(t *testing.T) {
	data, err := os.ReadFile("testdata/cave.txt")
	if err != nil {
		t.Fatal(err)
	}
	clean := "....................\n#...................\n" + strings.ReplaceAll(string(data), "\r", "")
	utf16 := func(order unicode.Endianness) string {
		text, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(clean)
		if err != nil {
			t.Fatal(err)
		}
		return text
	}

	want := parse(t, clean)
	for name, text := range map[string]string{
		"CRLF":                 strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":                   strings.ReplaceAll(clean, "\n", "\r"),
		"BOM":                  "\ufeff" + clean,
		"UTF-16LE":             utf16(unicode.LittleEndian),
		"UTF-16BE":             utf16(unicode.BigEndian),
		"lower case":           strings.ToLower(clean),
		"spaces for dots":      strings.ReplaceAll(clean, ".", " "),
		"ragged rows":          strings.ReplaceAll(clean, "..................\n", "\n"),
		"trailing blanks":      strings.ReplaceAll(clean, "\n", " \t \n"),
		"trailing blank lines": clean + "\n  \n\n",
		"no last line break":   strings.TrimSuffix(clean, "\n"),
	} {
		t.Run(name, func(t *testing.T) {
			got := parse(t, text)
			if got.Spawn != want.Spawn || got.Bounds != want.Bounds || !reflect.DeepEqual(shapes(got), shapes(want)) {
				t.Errorf("got %+v with %v, want %+v with %v", got, shapes(got), want, shapes(want))
			}
		})
	}
}

func TestBadLevelGetsPlaceValueAndRemedy(t *testing.T) {
	for name, test := range map[string]struct{ text, want string }{
		"unknown character": {"P\r\n\r\n##x#", `cave.txt:3:3: unknown character 'x'; use # solid`},
		"after a BOM":       {"\ufeffP█", `cave.txt:1:2: unknown character '█'; use # solid`},
		"invisible":         {"P\u00a0#", `cave.txt:1:2: unknown character '\u00a0'`},
		"tab":               {"P\n#\t#", "cave.txt:2:2: a tab has no fixed width; use one . or space"},
		"no spawn":          {"####", "cave.txt: no spawn; put a P"},
		"empty":             {"", "cave.txt: empty; draw a level"},
		"only blanks":       {" \r\n\n", "cave.txt: empty; draw a level"},
		"too many tiles": {
			strings.Repeat("\n", 4000) + strings.Repeat("P", 4000),
			"cave.txt: 4000 by 4001 tiles is more than the limit of 16 million; split it",
		},
		"too many bytes": {strings.Repeat("#", 64<<20+1), "cave.txt: larger than 64 MiB; split it"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := level.Load(fstest.MapFS{"cave.txt": {Data: []byte(test.text)}}, "cave.txt")
			if err == nil || !strings.HasPrefix(err.Error(), test.want) {
				t.Errorf("got error %v, want one that starts %q", err, test.want)
			}
		})
	}
}

func TestLargestLevelLoads(t *testing.T) {
	lvl := parse(t, strings.Repeat("\n", 3999)+"P"+strings.Repeat("#", 3999))
	if want := rect(0, 0, 64000, 64000); lvl.Bounds != want {
		t.Errorf("bounds are %v, want %v", lvl.Bounds, want)
	}
}

func TestMissingFileIsErrNotExist(t *testing.T) {
	if _, err := level.Load(fstest.MapFS{}, "cave.txt"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got error %v, want fs.ErrNotExist", err)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"P", "#^#\r\n p=g\n/C\\", "\xff\xfeP\x00#", "P\t#", "P|%\nMM.-W", "\xef\xbb\xbf\n\xff"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		lvl, err := level.Parse(text)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "level:") || !strings.Contains(err.Error(), "; ") {
				t.Errorf("error %q lacks a place or a remedy", err)
			}
			return
		}
		feet, size := lvl.Spawn, lvl.Bounds.Max
		if feet.X <= 0 || feet.X >= size.X || feet.Y <= 0 || feet.Y > size.Y {
			t.Errorf("spawn %v is outside %v", feet, lvl.Bounds)
		}
		for _, shape := range lvl.World.Query(rect(feet.X-7, feet.Y-15, feet.X+7, feet.Y-1)) {
			t.Errorf("the spawn's tile holds %+v", shape)
		}
	})
}

func BenchmarkParseMillionTiles(b *testing.B) {
	text := []byte(strings.Repeat(strings.Repeat(`.P./#\.=^.`, 200)+"\n", 500))
	for b.Loop() {
		if _, err := level.Parse(text); err != nil {
			b.Fatal(err)
		}
	}
}
