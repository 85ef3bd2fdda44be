// Save saves a game in mid-jump, and goes on from there in a new one.
package main

import (
	"fmt"
	"log"
	"time"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/game"
	"github.com/coyote/coyote/level"
)

const room = `P...C.......
######%%MM--`

func newGame() *game.Game {
	return must(game.New(must(level.Parse([]byte(room))), coyote.DefaultTuning()))
}

func play(g *game.Game) {
	for tick := range 50 {
		g.Step(time.Second/60, coyote.Input{Move: 1, Pressed: tick == 42, Held: true})
	}
}

func main() {
	first, second := newGame(), newGame()
	play(first)
	lives := must(load(second, must(save(first, 3))))
	fmt.Println("lives:", lives, "checkpoint:", second.Checkpoint)

	play(first)
	play(second)
	fmt.Println("both go on alike:", first.Key() == second.Key())
}

func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}
