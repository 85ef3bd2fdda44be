package level_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/level"
)

// The sample uses every symbol, and each must go on meaning what it meant.
func TestVersion1TextLevelOpensWhole(t *testing.T) {
	lvl, err := level.Load(os.DirFS("testdata"), "v1.txt")
	if err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	fmt.Fprintln(&got, "spawn", lvl.Spawn, "bounds", lvl.Bounds)
	for _, p := range lvl.Platforms {
		fmt.Fprintln(&got, "track", p.Track, "velocity", lvl.World.Velocity(p.ID))
	}
	for y := range 5 {
		for x := range 16 {
			for _, s := range lvl.World.Query(collide.XYWH(float64(x*16), float64(y*16), 16, 16)) {
				if y > 0 && x > 0 && x < 15 {
					fmt.Fprintln(&got, x, y, s.Box, s.Points, "kind", s.Kind, "tag", s.Tag, "belt", s.Conveyor)
				}
			}
		}
	}
	if want, _ := os.ReadFile("testdata/v1.shapes"); got.String() != strings.ReplaceAll(string(want), "\r", "") {
		t.Errorf("it opens as:\n%s", got.String())
	}
}
