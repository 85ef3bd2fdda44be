package jump_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/coyote/coyote/jump"
)

// randomPlay feeds seeded nonsense to the rules, then lets the buffer run out.
func randomPlay(seed uint64, each func(jump.Rules, jump.Input, jump.Result)) {
	random := rand.New(rand.NewPCG(seed, 0))
	window := func() time.Duration { return time.Duration(max(random.IntN(250)-50, 0)) * ms }
	oneIn := func(n int) bool { return random.IntN(n) == 0 }
	rules := jump.Rules{Coyote: window(), Buffer: window(), WallCoyote: window(), Linger: window(), AirJumps: random.IntN(3)}
	dt := time.Second / time.Duration(10+random.IntN(300))

	var s jump.State
	var in jump.Input
	for range 300 {
		in = jump.Input{
			Ground: in.Ground != oneIn(8), Wall: in.Wall != oneIn(12),
			Pressed: oneIn(5), Held: oneIn(2), Landing: oneIn(3), Blocked: oneIn(10),
		}
		switch random.IntN(50) {
		case 0:
			s.Cancel()
		case 1:
			s.Launch()
		}
		each(rules, in, s.Step(rules, dt, in))
	}
	each(rules, jump.Input{}, s.Step(rules, time.Second, jump.Input{}))
}

func TestEveryPressEndsExactlyOnce(t *testing.T) {
	for seed := range uint64(2000) {
		waiting := 0
		randomPlay(seed, func(_ jump.Rules, in jump.Input, r jump.Result) {
			if r.Dropped != 0 {
				waiting--
			}
			if in.Pressed {
				waiting++
			}
			if r.Jumped() {
				waiting--
			}
			if waiting != 0 && waiting != 1 {
				t.Fatalf("seed %d: %d presses are waiting", seed, waiting)
			}
		})
		if waiting != 0 {
			t.Fatalf("seed %d: a press never ended", seed)
		}
	}
}

func TestNoJumpsBeyondWhatAFloorGave(t *testing.T) {
	for seed := range uint64(2000) {
		ground, air := 1, 0 // jumps since the last floor; it starts in the air
		randomPlay(seed, func(rules jump.Rules, in jump.Input, r jump.Result) {
			if in.Ground {
				ground, air = 0, 0
			}
			switch r.From {
			case jump.Ground:
				ground++
			case jump.Air:
				air++
			}
			if ground > 1 || air > rules.AirJumps {
				t.Fatalf("seed %d: %d ground and %d air jumps with no floor between", seed, ground, air)
			}
		})
	}
}
