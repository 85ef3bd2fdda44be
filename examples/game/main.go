// Game is a whole platformer: run with the arrow keys and jump with Space.
package main

import (
	"log"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/ebitenx"
	"github.com/coyote/coyote/level"
)

const room = `####################
#..................#
#..................#
#..................#
#..................#
#..........MM-----.#
#......====........#
#............../####
#.P.........../#####
######....##########
####################`

type game struct {
	level *level.Level
	hero  *coyote.Character
}

func (g *game) Update() error {
	const dt = time.Second / ebiten.DefaultTPS
	g.level.Step(dt)
	g.hero.Update(g.level.World, dt, ebitenx.Input())
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	ebitenx.DrawWorld(screen, g.level.World, ebiten.GeoM{})
	ebitenx.DrawCharacter(screen, g.hero, ebiten.GeoM{})
}

func (g *game) Layout(int, int) (width, height int) { return 320, 176 }

func main() {
	lvl, err := level.Parse([]byte(room))
	if err != nil {
		log.Fatal(err)
	}
	hero, err := coyote.New(coyote.DefaultTuning(), lvl.Spawn)
	if err != nil {
		log.Fatal(err)
	}
	if err := ebiten.RunGame(&game{lvl, hero}); err != nil {
		log.Fatal(err)
	}
}
