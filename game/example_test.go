package game_test

import (
	"fmt"
	"log"
	"time"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/game"
	"github.com/coyote/coyote/level"
)

const room = `
P...........G
####^^^^#####`

func Example() {
	lvl, err := level.Parse([]byte(room))
	if err != nil {
		log.Fatal(err)
	}
	g, err := game.New(lvl, coyote.DefaultTuning())
	if err != nil {
		log.Fatal(err)
	}
	for tick := range 130 {
		if dash := tick == 60; dash { // a move of the game's own
			g.Hero.Drive(collide.Vec{X: 400}, 250*time.Millisecond)
		}
		events := g.Step(time.Second/60, coyote.Input{Move: 1})
		if events.Died || events.Goal {
			fmt.Printf("tick %d: died %t, goal %t\n", tick, events.Died, events.Goal)
		}
		if events.Goal {
			break
		}
	}
	// Output:
	// tick 33: died true, goal false
	// tick 78: died false, goal true
}

func ExampleGame_Save() {
	lvl, _ := level.Parse([]byte(room))
	g, _ := game.New(lvl, coyote.DefaultTuning())

	var before game.State
	g.Save(&before)
	key := g.Key()
	g.Step(time.Second/60, coyote.Input{Pressed: true})
	fmt.Println("the same:", g.Key() == key)

	g.Restore(&before)
	fmt.Println("the same:", g.Key() == key)
	// Output:
	// the same: false
	// the same: true
}
