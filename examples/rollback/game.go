package main

import (
	"errors"
	"time"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/collide"
)

const dt = time.Second / 60

// The kinds of tile.
const (
	empty = iota
	stone
	cracked
)

const crumbles collide.Tag = 1 << 16

// inputs is what both players ask for on one tick.
type inputs [2]coyote.Input

// game is all that the peers must agree on.
type game struct {
	world       *collide.World
	floor, lift collide.ID
	heroes      [2]coyote.Character
}

// newGame starts player 0 on a floor with a cracked tile, and player 1 on a lift.
func newGame() *game {
	g := &game{world: new(collide.World)}
	tile := collide.XYWH(0, 0, 16, 16)
	g.floor = must(g.world.AddGrid(collide.Grid{
		Cell:  tile.Max,
		Cols:  8,
		Tiles: [][]collide.Shape{stone: {{Box: tile}}, cracked: {{Box: tile, Tag: crumbles}}},
		Cells: []uint16{stone, stone, stone, stone, cracked, stone, stone, stone},
	}))
	g.lift = must(g.world.Add(collide.Shape{Box: collide.XYWH(128, 0, 96, 8)}))
	must(g.world.Add(collide.Shape{Box: collide.XYWH(-400, 64, 1000, 16)}))
	for i, x := range []float64{8, 176} {
		g.heroes[i] = *must(coyote.New(coyote.DefaultTuning(), collide.Vec{X: x}))
	}
	return g
}

// step runs one tick. It reads nothing but the game and the inputs.
func (g *game) step(in inputs) {
	g.world.Step(dt)
	var rise collide.Vec
	for i := range g.heroes {
		hero := &g.heroes[i]
		hero.Update(g.world, dt, in[i])
		if hero.Floor.ID == g.lift {
			rise.Y = -30 // the lift rises while anyone stands on it
		}
		if hero.Floor.Tag&crumbles != 0 {
			check(g.world.SetTile(hero.Floor.ID, hero.Floor.Col, hero.Floor.Row, empty))
		}
	}
	g.world.SetVelocity(g.lift, rise)
}

// A moment is a game to go back to.
type moment struct {
	world  collide.Snapshot
	heroes [2]coyote.Character
}

func (g *game) save(m *moment) {
	g.world.Save(&m.world)
	m.heroes = g.heroes
}

func (g *game) restore(m *moment) {
	g.world.Restore(&m.world)
	g.heroes = m.heroes
}

// marshal returns the whole game as bytes, the same on every CPU.
func (g *game) marshal() [3][]byte {
	return [3][]byte{
		must(g.world.MarshalBinary()),
		must(g.heroes[0].MarshalBinary()),
		must(g.heroes[1].MarshalBinary()),
	}
}

// join makes a game from another peer's bytes, for a player who comes late.
func join(data [3][]byte) (*game, error) {
	g := newGame() // the same level, so the floor and the lift have the same IDs
	return g, errors.Join(
		g.world.UnmarshalBinary(data[0]),
		g.heroes[0].UnmarshalBinary(data[1]),
		g.heroes[1].UnmarshalBinary(data[2]),
	)
}
