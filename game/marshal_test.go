package game_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/game"
	"github.com/coyote/coyote/level"
)

func gameOf(text string) *game.Game {
	return must(game.New(must(level.Parse([]byte(text))), coyote.DefaultTuning()))
}

const savedRoom = "P.C.........MM--\n####%%~~~~~~"

// The sample was saved on the ice, while the blocks behind the hero were shaking.
func TestSavedGameOpensWhole(t *testing.T) {
	g := gameOf(savedRoom)
	must(0, g.UnmarshalBinary(must(os.ReadFile("testdata/v1.bin"))))
	crumbled := 0
	for range 30 {
		ev := g.Step(time.Second/60, coyote.Input{})
		if ev.Crumbled {
			crumbled++
		}
		if ev.Slipped {
			t.Error("it forgot that it was on the ice")
		}
	}
	if crumbled != 2 || g.Checkpoint.X != 40 {
		t.Errorf("%d blocks crumbled, and the checkpoint is %v", crumbled, g.Checkpoint)
	}
}

func TestBadSaveChangesNothing(t *testing.T) {
	g, data := gameOf(savedRoom), must(os.ReadFile("testdata/v1.bin"))
	key := g.Key()
	for size := range data {
		if err := g.UnmarshalBinary(data[:size]); err == nil || g.Key() != key {
			t.Fatalf("cut at %d: error %v", size, err)
		}
	}
	for want, g := range map[string]*game.Game{"load the level that it was saved in": gameOf("P\n#"), "other objects": gameOf(strings.Replace(savedRoom, "P.", "P*", 1)), "call game.New": {}} {
		if err := g.UnmarshalBinary(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v; want %q", err, want)
		}
	}
}
