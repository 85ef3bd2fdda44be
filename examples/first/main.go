// First is the game that docs/start.md makes.
package main

import (
	_ "embed"
	"fmt"
	"log"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/ebitenx"
	"github.com/coyote/coyote/game"
	"github.com/coyote/coyote/level"
)

const dt = time.Second / 60

//go:embed level.txt
var levelText []byte

func newGame() *game.Game {
	lvl, err := level.Parse(levelText)
	if err != nil {
		log.Fatal(err)
	}
	g, err := game.New(lvl, coyote.DefaultTuning())
	if err != nil {
		log.Fatal(err)
	}
	return g
}

type window struct{ *game.Game }

func (w window) Update() error {
	if events := w.Step(dt, ebitenx.Input()); events.Goal {
		fmt.Println("You win!")
	}
	return nil
}

func (w window) Draw(screen *ebiten.Image) {
	ebitenx.DrawWorld(screen, w.Level.World, ebiten.GeoM{})
	ebitenx.DrawCharacter(screen, w.Hero, ebiten.GeoM{})
}

func (w window) Layout(int, int) (width, height int) { return 384, 144 }

func main() {
	if err := ebiten.RunGame(window{newGame()}); err != nil {
		log.Fatal(err)
	}
}
