package ldtk_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	levels "github.com/coyote/coyote/level"
)

// BenchmarkLoad reads an IntGrid that is two-fifths full, and one a tenth of its size.
func BenchmarkLoad(b *testing.B) {
	const rows = 500
	for _, cols := range []int{200, 2000} {
		b.Run(fmt.Sprintf("%dx%d", cols, rows), func(b *testing.B) {
			cells := strings.Repeat(strings.Repeat("0,", cols*rows/50*3)+strings.Repeat("3,", cols*rows/50*2), 10)
			grid := layer("IntGrid", fmt.Sprintf(`"__identifier": "Collisions", "__cWid": %d, "__cHei": %d, "intGridCsv": [%s]`, cols, rows, cells[:len(cells)-1]))
			fsys := fstest.MapFS{"big.ldtk": {Data: []byte(project(grid, entities))}}
			b.ReportAllocs()
			for b.Loop() {
				if lvl, err := levels.Load(fsys, "big.ldtk"); err != nil || lvl.Layers[0].Solid != cols*rows/5*2 {
					b.Fatal(lvl, err)
				}
			}
		})
	}
}
