package tiled_test

import (
	"encoding/json"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/internal/maps/editor"
	"github.com/coyote/coyote/internal/maps/tiled"
)

// figures is what expected.json says of a layer, as far as the model shows it.
type figures struct {
	Name, Kind     string
	Groups         []string
	Offset         [2]float64 `json:"total_offset"`
	Cells, Objects int
	Bounds         [4]int
	Sums           [3]int `json:"sum_x_y_id"`
	WithShapes     int    `json:"cells_with_shapes"`
	Shapes         map[string]int
}

func TestRealMapsGiveTheirFigures(t *testing.T) {
	folder := os.Getenv("COYOTE_LEVELS")
	if folder == "" {
		t.Skip("COYOTE_LEVELS does not name a folder of maps with an expected.json")
	}
	fsys := os.DirFS(folder)
	var expected struct {
		Maps map[string]struct {
			Format, Orientation string
			Refuse, Infinite    bool
			TileSize            [2]float64 `json:"tile_size"`
			Size                [2]float64
			Layers              []json.RawMessage
		}
	}
	must(t, json.Unmarshal(contents(t, fsys, "expected.json"), &expected))
	maps := 0
	for name, want := range expected.Maps {
		if want.Format != "tiled" {
			continue
		}
		maps++
		t.Run(name, func(t *testing.T) {
			m, err := tiled.Read(fsys, name, contents(t, fsys, name), editor.Options{})
			if want.Refuse {
				says(t, err, name, "the map is "+want.Orientation)
				return
			}
			must(t, err)
			same(t, "tile size", m.TileSize, vec(want.TileSize[0], want.TileSize[1]))
			if !want.Infinite {
				same(t, "bounds", m.Bounds, rect(0, 0, want.Size[0]*want.TileSize[0], want.Size[1]*want.TileSize[1]))
			}
			layers := m.Layers
			for _, text := range want.Layers {
				var layer figures
				must(t, json.Unmarshal(text, &layer))
				switch layer.Kind {
				case "group":
				case "image":
					warning := "Image layer " + strconv.Quote(layer.Name)
					if !slices.ContainsFunc(m.Warnings, func(w string) bool { return strings.Contains(w, warning) }) {
						t.Errorf("no warning of %s in %q", warning, m.Warnings)
					}
				default:
					if len(layers) == 0 {
						t.Fatalf("layer %q is missing", layer.Name)
					}
					compareLayer(t, layers[0], layer)
					layers = layers[1:]
				}
			}
			same(t, "layers left over", len(layers), 0)
		})
	}
	if maps == 0 {
		t.Error("expected.json lists no Tiled map")
	}
}

func compareLayer(t *testing.T, l editor.Layer, want figures) {
	t.Helper()
	got := figures{Name: l.Name, Kind: "tile", Groups: []string{}, Offset: [2]float64{l.Origin.X, l.Origin.Y}, Objects: len(l.Objects)}
	if l.Kind == editor.Objects {
		got.Kind = "object"
	}
	for _, group := range l.Groups {
		got.Groups = append(got.Groups, group.Name)
	}
	var cells []collide.Vec
	eachCell(l, func(col, row int, tile editor.Tile) {
		id, err := strconv.Atoi(tile.Place[strings.LastIndex(tile.Place, " ")+1:])
		must(t, err)
		cells = append(cells, vec(float64(col), float64(row)))
		got.Sums = [3]int{got.Sums[0] + col, got.Sums[1] + row, got.Sums[2] + id}
		got.WithShapes += min(len(tile.Outlines), 1)
	})
	if got.Cells = len(cells); got.Cells > 0 {
		b := editor.Around(cells...)
		got.Bounds = [4]int{int(b.Min.X), int(b.Min.Y), int(b.Max.X), int(b.Max.Y)}
	}
	// Of an object's form, the model shows whether it is a line, an area or neither.
	var lines, hollow int
	for _, o := range l.Objects {
		if len(o.Outlines) == 0 {
			hollow++
		} else if o.Outlines[0].Open && !o.TileShapes {
			lines++
		}
	}
	same(t, l.Name+": lines", lines, want.Shapes["polyline"])
	// A rectangle or an ellipse of size 0 is a point too.
	if least := want.Shapes["point"] + want.Shapes["text"]; hollow < least || hollow > least+want.Shapes["rectangle"]+want.Shapes["ellipse"] {
		t.Errorf("%s: %d objects have no outline, among %v", l.Name, hollow, want.Shapes)
	}
	want.Shapes = nil
	same(t, l.Name, got, want)
}

func contents(t *testing.T, fsys fs.FS, name string) []byte {
	t.Helper()
	data, err := fs.ReadFile(fsys, name)
	must(t, err)
	return data
}
