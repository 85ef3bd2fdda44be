package main

import (
	"math/rand/v2"
	"testing"

	"github.com/coyote/coyote"
)

func TestPeersAgreeAtEveryDelay(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for delay := range window {
		var mashed [ticks]inputs
		for tick := 1; tick < ticks; tick++ {
			for i, was := range mashed[tick-1] {
				held := was.Held != (random.IntN(20) == 0)
				in := coyote.Input{Move: was.Move, Pressed: held && !was.Held, Held: held}
				if random.IntN(10) == 0 {
					in.Move = float64(random.IntN(3) - 1)
				}
				mashed[tick][i] = in
			}
		}
		for _, play := range []func(int) inputs{script, func(tick int) inputs { return mashed[tick] }} {
			truth := offline(play)
			for _, p := range online(play, delay) {
				if p.rollbacks == 0 || !agree(p.game, truth) {
					t.Errorf("delay %d: peer %d made %d rollbacks, agrees: %t", delay, p.me, p.rollbacks, agree(p.game, truth))
				}
			}
		}
	}
}

func TestRollbackMendsATileBrokenByAWrongGuess(t *testing.T) {
	p := &peer{game: newGame(), me: 1}
	floor, _ := p.world.Bounds(p.floor)
	broke := false
	for tick := range 50 {
		p.advance(script(tick)[1])
		broke = broke || !p.world.Touches(floor, crumbles)
		if tick >= 8 {
			p.receive(script(tick - 8)[0])
		}
	}
	if mended := p.world.Touches(floor, crumbles); !broke || !mended {
		t.Errorf("broke %t, mended %t; want both", broke, mended)
	}
}

func TestOneTileIsEnoughToDisagree(t *testing.T) {
	a, b := newGame(), newGame()
	check(b.world.SetTile(b.floor, 0, 0, empty))
	if agree(a, b) {
		t.Error("games with different floors agree")
	}
}
