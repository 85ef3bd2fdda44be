// Rollback plays one game on two peers whose inputs reach each other late.
// Both guess, go back when they guessed wrong, and end on the same bytes as a
// game with no delay, moving lift and crumbled tile included.
package main

import (
	"fmt"
	"log"
	"reflect"

	"github.com/coyote/coyote"
)

const ticks = 120

// script is the two players. Player 0 stops just short of the cracked tile, so
// a peer who guesses that it ran on breaks the tile too soon. Then it does run on.
func script(tick int) (in inputs) {
	if tick < 20 || 60 <= tick && tick < 85 {
		in[0].Move = 1
	}
	in[1] = coyote.Input{Pressed: tick%50 == 10, Held: 10 <= tick%50 && tick%50 < 18}
	return in
}

// online plays a script on two peers that hear each other delay ticks late.
func online(script func(int) inputs, delay int) [2]*peer {
	peers := [2]*peer{{game: newGame(), me: 0}, {game: newGame(), me: 1}}
	for tick := range ticks + delay {
		for _, p := range peers {
			if tick < ticks {
				p.advance(script(tick)[p.me])
			}
			if tick >= delay {
				p.receive(script(tick - delay)[1-p.me])
			}
		}
	}
	return peers
}

// offline plays a script on one machine.
func offline(script func(int) inputs) *game {
	g := newGame()
	for tick := range ticks {
		g.step(script(tick))
	}
	return g
}

func agree(a, b *game) bool { return reflect.DeepEqual(a.marshal(), b.marshal()) }

func main() {
	peers, truth := online(script, 8), offline(script)
	for _, p := range peers {
		lift, _ := p.world.Bounds(p.lift)
		floor, _ := p.world.Bounds(p.floor)
		fmt.Printf("peer %d: %d rollbacks, lift at y=%.1f, cracked tile gone: %t\n",
			p.me, p.rollbacks, lift.Min.Y, !p.world.Touches(floor, crumbles))
	}
	fmt.Println("the peers agree:", agree(peers[0].game, peers[1].game))
	fmt.Println("with a game with no delay too:", agree(peers[0].game, truth))

	late := must(join(peers[0].marshal()))
	for tick := ticks; tick < 2*ticks; tick++ {
		late.step(script(tick))
		truth.step(script(tick))
	}
	fmt.Println("and so does one who joins late:", agree(late, truth))
}

func must[T any](v T, err error) T {
	check(err)
	return v
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
