package ldtk_test

import (
	"cmp"
	"encoding/json"
	"io/fs"
	"os"
	"path"
	"slices"
	"testing"

	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/internal/maps/editor"
	"github.com/coyote/coyote/internal/maps/ldtk"
)

type expectedLevel struct {
	Name, World string
	Size        [2]float64 `json:"size_px"`
	Layers      []expectedLayer
}

type expectedLayer struct {
	Name, Kind     string
	GridSize       float64    `json:"grid_size"`
	Offset         [2]float64 `json:"total_offset"`
	Cells, Objects int
	Entities       map[string]int
	Values         map[string]struct {
		Name  string
		Count int
	}
	Players []struct {
		Name            string
		Px, Pivot, Size [2]float64
	} `json:"player_entities"`
}

func TestRealProjectsGiveTheExpectedCounts(t *testing.T) {
	folder := os.Getenv("COYOTE_LEVELS")
	if folder == "" {
		t.Skip("COYOTE_LEVELS does not name a folder of real maps with their expected.json")
	}
	fsys := os.DirFS(folder)
	var expected struct {
		Maps map[string]struct {
			Format string
			Levels []expectedLevel
		}
	}
	data, err := fs.ReadFile(fsys, "expected.json")
	if err := cmp.Or(err, json.Unmarshal(data, &expected)); err != nil {
		t.Fatal(err)
	}
	checked := 0
	for name, project := range expected.Maps {
		data, err := fs.ReadFile(fsys, name)
		if err != nil {
			t.Fatal(err)
		}
		same(t, "LDtk wrote "+name, ldtk.Wrote(data), project.Format == "ldtk")
		for _, want := range project.Levels {
			checked++
			t.Run(path.Base(name)+"/"+want.Name, func(t *testing.T) {
				m, err := ldtk.Read(fsys, name, data, editor.Options{Level: path.Join(want.World, want.Name)})
				if err != nil {
					t.Fatal(err)
				}
				same(t, "bounds", m.Bounds, collide.XYWH(0, 0, want.Size[0], want.Size[1]))
				if len(m.Layers) != len(want.Layers) {
					t.Fatalf("got %d layers, want %d", len(m.Layers), len(want.Layers))
				}
				for i, l := range m.Layers {
					checkLayer(t, l, want.Layers[i])
				}
			})
		}
	}
	if checked == 0 {
		t.Error("expected.json lists no LDtk level")
	}
}

func checkLayer(t *testing.T, l editor.Layer, want expectedLayer) {
	t.Helper()
	kinds := map[string]editor.Kind{"IntGrid": editor.IntGrid, "Entities": editor.Objects, "Tiles": editor.Tiles, "AutoLayer": editor.Tiles}
	offset := collide.Vec{X: want.Offset[0], Y: want.Offset[1]}
	cells, counts, wanted := 0, map[string]int{}, map[string]int{}
	for _, chunk := range l.Chunks {
		for _, cell := range chunk.Cells {
			if cells += min(1, int(cell)); cell != 0 && l.Kind == editor.IntGrid {
				counts[cmp.Or(l.Palette[cell].Class, l.Palette[cell].Name)]++
			}
		}
	}
	for _, o := range l.Objects {
		counts[o.Class]++
	}
	for number, value := range want.Values {
		if value.Count > 0 {
			wanted[cmp.Or(value.Name, number)] += value.Count
		}
	}
	for class, n := range want.Entities {
		wanted[class] = n
	}
	same(t, "name, kind, grid, offset, cells, objects and counts",
		[]any{l.Name, l.Kind, l.Cell.X, l.Origin, cells, len(l.Objects), counts},
		[]any{want.Name, kinds[want.Kind], want.GridSize, offset, want.Cells, want.Objects, wanted})

	for _, p := range want.Players {
		box := collide.XYWH(p.Px[0]-p.Pivot[0]*p.Size[0], p.Px[1]-p.Pivot[1]*p.Size[1], p.Size[0], p.Size[1]).Add(offset)
		if !slices.ContainsFunc(l.Objects, func(o editor.Object) bool { return o.Class == p.Name && o.Box == box }) {
			t.Errorf("layer %s has no %s at %v", l.Name, p.Name, box)
		}
	}
}
