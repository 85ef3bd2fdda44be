package recording

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/bits"
	"time"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/jump"
)

// Encoder turns ticks into bytes for a [FrameWriter]. It finds out what the game
// did between ticks by comparing, so the game need not tell it.
// The zero value is ready.
type Encoder struct {
	hero     coyote.Character // as the last tick left it
	world    *collide.World
	snapshot collide.Snapshot

	dt      time.Duration
	move    uint64
	changes []byte
	x, y    axis
}

// Update runs hero.Update and appends the tick to data. After an error the
// character is still updated, but the Encoder is of no further use.
func (e *Encoder) Update(data []byte, hero *coyote.Character, space collide.Space, dt time.Duration, in coyote.Input) ([]byte, coyote.Events, error) {
	var saved []byte
	flags, changes, err := e.worldChanges(space)
	if *hero != e.hero && err == nil {
		saved, err = hero.MarshalBinary()
		flags |= newHero
	}

	ev := hero.Update(space, dt, in)
	if e.hero = *hero; flags&foreign == 0 {
		e.world.Save(&e.snapshot) // only now, since a solid character moves its own shape
	}
	if err != nil {
		return data, ev, err
	}

	dt, move, r := min(max(dt, 0), maxDt), math.Float64bits(in.Move), ev.Jump
	start := hero.TickStart()
	flags |= flag(in.Pressed, pressed) | flag(in.Held, held) | flag(in.Down, down) | flag(in.Supported, supported) |
		flag(start.Grounded, onFloor) | flag(start.Frozen, frozen) | flag(start.Launched, launched) | flag(start.Respawned, respawned) |
		flag(ev.DroppedThrough, droppedThrough) |
		flag(move != e.move, newMove) | flag(dt != e.dt, newDt) | flag(r != jump.Result{}, newResult)
	e.dt, e.move = dt, move

	data = binary.AppendUvarint(data, flags)
	if flags&newMove != 0 {
		data = binary.AppendUvarint(data, bits.ReverseBytes64(move)) // short for a round number
	}
	if flags&newDt != 0 {
		data = binary.AppendUvarint(data, uint64(dt))
	}
	if flags&newChanges != 0 {
		data = appendPart(data, changes)
	}
	if flags&newHero != 0 {
		data = appendPart(data, saved)
	}
	if flags&newResult != 0 {
		data = binary.AppendUvarint(data, uint64(r.From)|uint64(r.Dropped)<<2|flag(r.Cut, 1<<4))
		data = binary.AppendUvarint(binary.AppendUvarint(data, uint64(r.Late)), uint64(r.Early))
	}
	data = binary.AppendVarint(binary.AppendVarint(data, e.x.encode(hero.Pos.X)), e.y.encode(hero.Pos.Y))
	return binary.LittleEndian.AppendUint16(data, fingerprint(hero, ev)), ev, nil
}

func (e *Encoder) worldChanges(space collide.Space) (flags uint64, changes []byte, err error) {
	world, ok := space.(*collide.World)
	if !ok {
		return foreign, nil, nil
	}
	if world != e.world {
		flags, e.world, e.snapshot = newWorld, world, collide.Snapshot{}
	}
	changes, err = world.MarshalChanges(&e.snapshot)
	switch {
	case changes == nil:
	case bytes.Equal(changes, e.changes):
		flags |= sameChanges
	default:
		flags, e.changes = flags|newChanges, changes
	}
	return flags, changes, err
}

func appendPart(data, part []byte) []byte {
	return append(binary.AppendUvarint(data, uint64(len(part))), part...)
}
