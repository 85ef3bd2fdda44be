package main

import (
	"github.com/coyote/coyote"
)

// window is how many ticks a peer can go back. A real game waits for the other
// player rather than run further ahead than this.
const window = 16

// A peer runs the game without waiting for the other player: it guesses their
// input, and plays those ticks again when a guess turns out wrong.
type peer struct {
	*game
	me        int // 0 or 1
	now       int // the next tick to run
	heard     int // how many of the other player's inputs have come
	guess     coyote.Input
	inputs    [window]inputs
	moments   [window]moment // the game before each tick
	rollbacks int
}

// advance runs the next tick with the local player's input.
func (p *peer) advance(local coyote.Input) {
	p.inputs[p.now%window][p.me] = local
	p.run(p.now)
	p.now++
}

// receive takes the other player's next input, for a tick that has been run.
func (p *peer) receive(remote coyote.Input) {
	tick := p.heard
	p.heard++
	p.guess = remote
	p.guess.Pressed = false // buttons stay as they are, but a press does not repeat

	used := &p.inputs[tick%window][1-p.me]
	if *used == remote {
		return
	}
	*used = remote
	p.rollbacks++
	p.restore(&p.moments[tick%window])
	for ; tick < p.now; tick++ {
		p.run(tick)
	}
}

func (p *peer) run(tick int) {
	in := &p.inputs[tick%window]
	if tick >= p.heard {
		in[1-p.me] = p.guess
	}
	p.save(&p.moments[tick%window])
	p.step(*in)
}
