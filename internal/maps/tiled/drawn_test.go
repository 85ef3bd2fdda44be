package tiled_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/internal/maps/editor"
	"github.com/coyote/coyote/internal/maps/tiled"
)

// TestShapesLieWhereTiledDrawsThem uses tiles whose opaque pixels are their
// collision shapes, so Tiled's picture of a map is a picture of its collision.
func TestShapesLieWhereTiledDrawsThem(t *testing.T) {
	if _, err := exec.LookPath("tmxrasterizer"); err != nil {
		t.Skip("tmxrasterizer, which comes with Tiled, is not installed")
	}
	const offset = `<tileoffset x="7" y="-5"/>`
	type scene struct {
		name, tileset, layers string
		blur                  float64 // px from an edge within which a pixel may differ
	}
	// A cell is copied pixel for pixel. A tile object's pixels are stretched by up
	// to 2 and turned, and other objects get a pen 2 px wide.
	const cell, stretched, pen = 0.01, 1.5, 2.0
	scenes := []scene{
		{"flips", sheet(32, 32, "", ""), flippedCells(), cell},
		{"tall tiles", sheet(40, 64, "", ""), flippedCells(), cell},
		{"wide tiles with an offset", sheet(56, 24, "", offset), flippedCells(), cell},
		{"small tiles", sheet(16, 24, "", ""), flippedCells(), cell},
		{"image collection", collection(shapes(48, 24)), flippedCells(), cell},
		{"oversized tiles without shapes", collection(""), flippedCells(), cell},
		{"groups", sheet(32, 32, "", offset), inGroups(flippedCells()), cell},
		{"tile objects in groups", sheet(40, 24, "", ""), inGroups(tileObjects()), stretched},
		{"tile objects without shapes", collection(""), tileObjects(), stretched},
		{"turned objects", "", inGroups(`<objectgroup>
			<object x="60" y="20" width="90" height="40" rotation="30"/>
			<object x="300" y="60" width="140" height="60" rotation="75"><ellipse/></object>
			<object x="200" y="300" rotation="-120"><polygon points="0,0 90,0 90,80 50,30 0,80"/></object>
			<!-- This covers the dot that Tiled draws on a polygon's first point. -->
			<object x="192" y="292" width="16" height="16"/>
			</objectgroup>`), pen},
	}
	for alignment := range strings.FieldsSeq("unspecified topleft top topright left center right bottomleft bottom bottomright") {
		scenes = append(scenes, scene{"aligned " + alignment, sheet(40, 24, `objectalignment="`+alignment+`"`, offset), tileObjects(), stretched})
	}
	for _, s := range scenes {
		t.Run(s.name, func(t *testing.T) {
			folder := t.TempDir()
			text := []byte(`<map version="1.8" orientation="orthogonal" width="16" height="16" tilewidth="32" tileheight="32">` + s.tileset + s.layers + `</map>`)
			must(t, os.WriteFile(filepath.Join(folder, "map.tmx"), text, 0o600))
			m, err := tiled.Read(fstest.MapFS{}, "map.tmx", text, editor.Options{})
			must(t, err)
			paintTile(t, folder, s.tileset)
			comparePicture(t, rasterize(t, folder), polygonsOf(m), s.blur)
		})
	}
}

// shapes is a wedge and a block, which no flip or turn maps onto themselves.
func shapes(w, h int) string {
	return fmt.Sprintf(`<objectgroup><object x="0" y="%d"><polygon points="0,0 %d,0 0,%d"/></object>
		<object x="%d" y="0" width="%d" height="%d"/></objectgroup>`, h, w*3/4, -h, w/2, w/2, h/4)
}

func inShapes(x, y, w, h float64) bool {
	return x/(w*3/4) < y/h || x > w/2 && y < h/4
}

func sheet(w, h int, attributes, elements string) string {
	return fmt.Sprintf(`<tileset firstgid="1" name="t" tilewidth="%d" tileheight="%d" tilecount="1" columns="1" %s>%s
		<image source="tile.png" width="%[1]d" height="%[2]d"/><tile id="0">%[5]s</tile></tileset>`, w, h, attributes, elements, shapes(w, h))
}

func collection(shapes string) string {
	return `<tileset firstgid="1" name="t" tilewidth="90" tileheight="90" tilecount="1" columns="0">
		<tile id="0"><image source="tile.png" width="48" height="24"/>` + shapes + `</tile></tileset>`
}

func flippedCells() string {
	cells := slices.Repeat([]string{"0"}, 16*16)
	for flips := range 8 {
		cells[(3+flips/4*5)*16+1+flips%4*4] = fmt.Sprint(uint32(flips)<<29 | 1)
	}
	return `<layer width="16" height="16"><data encoding="csv">` + strings.Join(cells, ",") + `</data></layer>`
}

// tileObjects is each flip, plain, stretched and turned.
func tileObjects() string {
	var text strings.Builder
	for row, form := range []string{``, `width="60" height="48" rotation="90"`, `width="30" height="48" rotation="-37.5"`} {
		for flips := range 4 {
			fmt.Fprintf(&text, `<object gid="%d" x="%d" y="%d" %s/>`, uint32(flips)<<30|1, 80+flips*110, 90+row*150, form)
		}
	}
	return `<objectgroup>` + text.String() + `</objectgroup>`
}

// inGroups keeps every total offset positive, or tmxrasterizer would move the origin.
func inGroups(layers string) string {
	return `<group offsetx="20" offsety="3"><group offsetx="-9" offsety="14">` + layers + `</group></group>`
}

func paintTile(t *testing.T, folder, tileset string) {
	t.Helper()
	_, size, ok := strings.Cut(tileset, `"tile.png" `)
	if !ok {
		return
	}
	var w, h int
	_, err := fmt.Sscanf(size, `width="%d" height="%d"`, &w, &h)
	must(t, err)
	full := !strings.Contains(tileset, "<objectgroup>")
	picture := image.NewNRGBA(image.Rect(0, 0, w, h))
	for i := range w * h {
		if x, y := i%w, i/w; full || inShapes(float64(x)+0.5, float64(y)+0.5, float64(w), float64(h)) {
			picture.Set(x, y, color.White)
		}
	}
	var file bytes.Buffer
	must(t, png.Encode(&file, picture))
	must(t, os.WriteFile(filepath.Join(folder, "tile.png"), file.Bytes(), 0o600))
}

func rasterize(t *testing.T, folder string) image.Image {
	t.Helper()
	command := exec.CommandContext(t.Context(), "tmxrasterizer", "--no-smoothing", "map.tmx", "map.png")
	command.Dir, command.Env = folder, append(os.Environ(), "QT_QPA_PLATFORM=offscreen", "XDG_RUNTIME_DIR="+folder)
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("tmxrasterizer: %v\n%s", err, output)
	}
	picture, err := png.Decode(bytes.NewReader(contents(t, os.DirFS(folder), "map.png")))
	must(t, err)
	return picture
}

func polygonsOf(m *editor.Map) (polygons [][]collide.Vec) {
	add := func(outlines []editor.Outline, by collide.Vec) {
		for _, o := range outlines {
			var points []collide.Vec
			for _, p := range o.Points {
				points = append(points, p.Add(by))
			}
			polygons = append(polygons, points)
		}
	}
	for _, l := range m.Layers {
		eachCell(l, func(col, row int, tile editor.Tile) {
			if len(tile.Outlines) == 0 {
				tile.Outlines = []editor.Outline{editor.BoxOutline(tile.Box)}
			}
			add(tile.Outlines, l.Origin.Add(vec(float64(col)*l.Cell.X, float64(row)*l.Cell.Y)))
		})
		for _, o := range l.Objects {
			add(o.Outlines, collide.Vec{})
		}
	}
	return polygons
}

func comparePicture(t *testing.T, picture image.Image, polygons [][]collide.Vec, blur float64) {
	t.Helper()
	var agreed, wrong int
	var example collide.Vec
	size := picture.Bounds().Size()
	for i := range size.X * size.Y {
		p := vec(float64(i%size.X)+0.5, float64(i/size.X)+0.5)
		red, _, _, _ := picture.At(i%size.X, i/size.X).RGBA() // not alpha, which counts an object's black shadow
		solid := slices.ContainsFunc(polygons, func(points []collide.Vec) bool { return holds(points, p) })
		if solid && red > 0 {
			agreed++
		} else if (solid || red > 0) && distance(polygons, p) > blur {
			wrong, example = wrong+1, p
		}
	}
	if wrong > 0 || agreed < 1000 {
		t.Errorf("%d solid pixels agree and %d differ, such as %v", agreed, wrong, example)
	}
}

func holds(polygon []collide.Vec, p collide.Vec) (inside bool) {
	a := polygon[len(polygon)-1]
	for _, b := range polygon {
		if (a.Y > p.Y) != (b.Y > p.Y) && p.X < a.X+(p.Y-a.Y)/(b.Y-a.Y)*(b.X-a.X) {
			inside = !inside
		}
		a = b
	}
	return inside
}

// distance is from p to the nearest edge.
func distance(polygons [][]collide.Vec, p collide.Vec) float64 {
	nearest := math.Inf(1)
	for _, polygon := range polygons {
		for i, a := range polygon {
			edge := polygon[(i+1)%len(polygon)].Sub(a)
			gap := p.Sub(a).Sub(edge.Scale(min(max(p.Sub(a).Dot(edge)/edge.Dot(edge), 0), 1)))
			nearest = min(nearest, math.Hypot(gap.X, gap.Y))
		}
	}
	return nearest
}
