package main

import (
	"fmt"
	"image"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"

	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/ebitenx"
	"github.com/coyote/coyote/game"
	"github.com/coyote/coyote/level"
)

const width, height = 320, 192 // of the screen, in px

// The tiles of the sheet that the game draws itself. Walking has two in a row.
const (
	crateTile, beetleTile                  = 12, 13
	standTile, runTile, airTile, climbTile = 16, 17, 19, 20
)

// view is what is known only for drawing.
type view struct {
	art    *ebitenx.Art
	sheet  *ebiten.Image
	corner collide.Vec // of the screen, in the level
	left   bool        // the hero faces left
}

func (v *view) loadArt(g *game.Game) (err error) {
	if v.art, err = ebitenx.LoadArt(assets, g.Level); err != nil {
		return err
	}
	v.art.Skip = func(s level.Sprite) bool { return s.Layer == "Actors" }
	v.sheet, _, err = ebitenutil.NewImageFromFileSystem(assets, "assets/tiles.png")
	return err
}

func (v *view) facing() float64 {
	if v.left {
		return -1
	}
	return 1
}

// follow glides toward the hero, and stays inside its room.
func (v *view) follow(g *game.Game) {
	i, _ := g.Room()
	room := g.Level.Rooms[i].Bounds
	want := collide.Vec{
		X: min(max(g.Hero.Pos.X-width/2, room.Min.X), room.Max.X-width),
		Y: min(max(g.Hero.Pos.Y-height/2, room.Min.Y), room.Max.Y-height),
	}
	v.corner = v.corner.Add(want.Sub(v.corner).Scale(0.15))
}

func (w *window) Draw(screen *ebiten.Image) {
	var camera ebiten.GeoM
	camera.Translate(-math.Round(w.corner.X), -math.Round(w.corner.Y))
	w.art.Draw(screen, camera)

	draw := func(tile int, box collide.Rect, way float64) {
		var op ebiten.DrawImageOptions
		op.GeoM.Translate(-8, -16)
		op.GeoM.Scale(way, 1)
		op.GeoM.Translate(math.Round(box.Center().X), math.Round(box.Max.Y))
		op.GeoM.Concat(camera)
		screen.DrawImage(w.sheet.SubImage(image.Rect(0, 0, 16, 16).Add(image.Pt(tile%8, tile/8).Mul(16))).(*ebiten.Image), &op)
	}
	world := w.Level.World
	step := int(world.Time() / (120 * time.Millisecond) % 2)
	for _, box := range w.Crates() {
		draw(crateTile, box, 1)
	}
	for bug := range world.Along(w.Level.Bounds, collide.Vec{}, beetle) {
		draw(beetleTile+step, bug.Box, math.Copysign(1, world.Velocity(bug.ID).X))
	}
	switch hero := w.Hero; {
	case w.Climbing():
		draw(climbTile, hero.Box(), math.Copysign(1, math.Sin(hero.Pos.Y/3))) // hand over hand
	case !hero.OnFloor:
		draw(airTile, hero.Box(), w.facing())
	case hero.Vel.X != 0:
		draw(runTile+step, hero.Box(), w.facing())
	default:
		draw(standTile, hero.Box(), w.facing())
	}

	news := "Find the feather."
	if w.won {
		news = "You are out!"
	} else if w.taken("Feather") > 0 {
		news = "X dashes."
	}
	ebitenutil.DebugPrintAt(screen, fmt.Sprintf("Coins %d/%d  %s", w.taken("Coin"), len(w.shapes["Coin"]), news), 4, 0)
}

func (w *window) Layout(int, int) (int, int) { return width, height }
