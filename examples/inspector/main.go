// Inspector is a platformer to tune while you play: open the address that it
// prints. What you save there is loaded on the next run.
package main

import (
	"errors"
	"io/fs"
	"log"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/ebitenx"
	"github.com/coyote/coyote/inspector"
	"github.com/coyote/coyote/level"
	"github.com/coyote/coyote/tunefile"
)

const room = `####################
#..................#
#..................#
#..................#
#..................#
#.P................#
######......########
######......########
######..==..########
######......########
####################`

type game struct {
	level *level.Level
	hero  *coyote.Character
	ins   *inspector.Inspector
}

func (g *game) Update() error {
	dt, in := time.Second/ebiten.DefaultTPS, ebitenx.Input()
	events := g.hero.Update(g.level.World, dt, in)
	g.ins.Watch(g.hero, dt, in, events)
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	ebitenx.DrawWorld(screen, g.level.World, ebiten.GeoM{})
	ebitenx.DrawCharacter(screen, g.hero, ebiten.GeoM{})
}

func (g *game) Layout(int, int) (width, height int) { return 320, 176 }

func run() error {
	lvl, err := level.Parse([]byte(room))
	if err != nil {
		return err
	}
	tuning, err := tunefile.Load("hero.toml")
	if errors.Is(err, fs.ErrNotExist) {
		tuning = coyote.DefaultTuning()
	} else if err != nil {
		return err
	}
	hero, err := coyote.New(tuning, lvl.Spawn)
	if err != nil {
		return err
	}

	ins, err := inspector.Listen("localhost:7777", inspector.Options{File: "hero.toml"})
	if err != nil {
		return err
	}
	defer ins.Close()
	log.Println("tune it at", ins.URL())

	return ebiten.RunGame(&game{lvl, hero, ins})
}

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}
