package recording

import (
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/collide"
)

// Replay simulates recorded ticks again. The zero value is ready for the first.
type Replay struct {
	Hero  coyote.Character
	World collide.World
}

// Play runs one tick, and reports whether it ended as it did when recorded.
func (p *Replay) Play(t *Tick) (ev coyote.Events, same bool, err error) {
	if err := p.World.ApplyChanges(t.Changes); err != nil {
		return ev, false, fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	if t.Hero != nil {
		p.Hero = *t.Hero
	}
	ev = p.Hero.Update(&p.World, t.Dt, t.In)
	return ev, fingerprint(&p.Hero, ev) == t.check, nil
}

// Verify simulates a whole recording again and returns how many ticks agree.
// The error names the first that does not, counted from 0, or is that of
// [Reader.Next] if all agree but the file does not end well.
func Verify(file io.Reader) (ticks int, err error) {
	r, err := NewReader(file)
	if err != nil {
		return 0, err
	}
	var replay Replay
	for elapsed := time.Duration(0); ; ticks++ {
		t, err := r.Next()
		if errors.Is(err, io.EOF) {
			return ticks, nil
		} else if err != nil {
			return ticks, err
		}
		if t.Foreign {
			return ticks, fmt.Errorf("tick %d ran on the game's own collision, which is not recorded; only runs in a collide.World can be verified", ticks)
		}
		ev, same, err := replay.Play(t)
		if err != nil {
			return ticks, fmt.Errorf("tick %d: %w", ticks, err)
		}
		if !same {
			return ticks, fmt.Errorf("tick %d differs, %v in: recorded at %.2f, %.2f (%v); now at %.2f, %.2f (%v)",
				ticks, elapsed.Round(time.Millisecond), t.To.X, t.To.Y, t.Jump, replay.Hero.Pos.X, replay.Hero.Pos.Y, ev.Jump)
		}
		elapsed += t.Dt
	}
}
