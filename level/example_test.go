package level_test

import (
	"fmt"
	"log"
	"os"
	"time"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/level"
)

func ExampleLoad() {
	lvl, err := level.Load(os.DirFS("testdata"), "cave.txt")
	if err != nil {
		log.Fatal(err)
	}
	hero, err := coyote.New(coyote.DefaultTuning(), lvl.Spawn)
	if err != nil {
		log.Fatal(err)
	}
	for range 120 {
		hero.Update(lvl.World, time.Second/60, coyote.Input{Move: 1})
		if lvl.World.Touches(hero.Box(), level.Hazard) {
			fmt.Println("ran into the spikes")
			break
		}
	}
	// Output: ran into the spikes
}

func ExampleParse() {
	lvl, err := level.Parse([]byte(".P..G\n#####"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("spawn:", lvl.Spawn.X, lvl.Spawn.Y)
	fmt.Println("size:", lvl.Bounds.Max.X, lvl.Bounds.Max.Y)

	_, err = level.Parse([]byte("....G\n#####"))
	fmt.Println(err)
	// Output:
	// spawn: 24 16
	// size: 80 32
	// level: no spawn; put a P where the player starts
}
