package recording

import (
	"bufio"
	"bytes"
	"compress/flate"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"math/bits"
	"time"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/jump"
)

// Reader reads a recording a tick at a time, in constant memory but for the
// saved world.
type Reader struct {
	// OnNote, unless it is nil, is called by Next with each note that comes before its tick, or before the end.
	OnNote func(Note)

	frames   *frameReader
	inflated *io.LimitedReader
	r        *bufio.Reader
	err      error

	tick    Tick
	count   int
	changes []byte
	x, y    axis
	old     version1

	// heroes has characters by their saved form. Respawns repeat,
	// and parsing one takes as long as reading a hundred ticks.
	heroes map[string]coyote.Character
}

// NewReader fails if r is not a recording, or is one of a later version.
func NewReader(r io.Reader) (*Reader, error) { return newReader(r, math.MaxInt64) }

func newReader(r io.Reader, most int64) (*Reader, error) {
	frames := newFrameReader(r)
	if err := frames.header(); err != nil {
		return nil, err
	}
	inflated := &io.LimitedReader{R: flate.NewReader(frames), N: most}
	return &Reader{frames: frames, inflated: inflated, r: bufio.NewReader(inflated), heroes: map[string]coyote.Character{}}, nil
}

// Next returns the next tick, which is reused by the call after; its Hero and
// Changes are not. The end is io.EOF for a whole recording. Otherwise the error
// says after how many ticks it stops, and wraps [ErrCut] or [ErrDamaged] unless
// the file could not be read.
func (r *Reader) Next() (*Tick, error) {
	for r.err == nil {
		if _, err := r.r.Peek(1); err != nil && errors.Is(r.frames.end, io.EOF) {
			return nil, io.EOF
		}
		if flags := r.number(note); flags == note {
			r.note()
		} else if r.read(flags); r.err == nil {
			r.count++
			return &r.tick, nil
		}
	}
	cause := r.frames.end
	if cause == nil || errors.Is(cause, io.EOF) {
		cause = ErrDamaged // the frames are sound, but what they hold is not
	}
	return nil, fmt.Errorf("%w after %d ticks", cause, r.count)
}

func (r *Reader) read(flags uint64) {
	t := &r.tick
	has := func(bit uint64) bool { return flags&bit != 0 }
	t.In.Pressed, t.In.Held, t.In.Down, t.In.Supported = has(pressed), has(held), has(down), has(supported)
	t.TickStart = coyote.TickStart{Grounded: has(onFloor), Frozen: has(frozen), Launched: has(launched), Respawned: has(respawned)}
	t.DroppedThrough, t.NewWorld, t.Foreign = has(droppedThrough), has(newWorld), has(foreign)
	t.From, t.Hero, t.Changes, t.Jump = t.To, nil, nil, jump.Result{}

	if has(newMove) {
		t.In.Move = math.Float64frombits(bits.ReverseBytes64(r.number(math.MaxUint64)))
	}
	if has(newDt) {
		t.Dt = time.Duration(r.number(uint64(maxDt)))
	}
	if has(newChanges) {
		r.changes = r.part()
	}
	if has(newChanges | sameChanges) {
		t.Changes = r.changes
	}
	if has(newHero) {
		t.Hero = r.hero()
		t.From = t.Hero.Pos
	} else if r.count == 0 {
		r.fail(ErrDamaged)
	}
	if has(newResult) {
		n := r.number(1<<5 - 1)
		t.Jump = jump.Result{From: jump.Source(n & 3), Dropped: jump.Reason(n >> 2 & 3), Cut: n>>4 != 0}
		t.Jump.Late = time.Duration(r.number(uint64(maxDt)))
		t.Jump.Early = time.Duration(r.number(uint64(maxDt)))
	}
	if r.frames.version == 1 && r.err == nil {
		r.old.upgrade(t)
	}
	t.To.X, t.To.Y = r.x.decode(r.signed()), r.y.decode(r.signed())
	t.check = uint16(r.byte()) | uint16(r.byte())<<8
}

func (r *Reader) hero() *coyote.Character {
	const mostKept, longestKept = 256, 4 << 10
	saved := r.part()
	hero, ok := r.heroes[string(saved)]
	if !ok {
		if len(r.heroes) == mostKept {
			clear(r.heroes)
		}
		if r.fail(hero.UnmarshalBinary(saved)); len(saved) <= longestKept {
			r.heroes[string(saved)] = hero
		}
	}
	return &hero
}

// fail keeps the first error. Reads after it give nothing of use, and nothing huge.
func (r *Reader) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

func (r *Reader) number(most uint64) uint64 {
	n, err := binary.ReadUvarint(r.r)
	if r.fail(err); n > most {
		r.fail(ErrDamaged)
	}
	if r.err != nil {
		return 0
	}
	return n
}

func (r *Reader) signed() int64 {
	n, err := binary.ReadVarint(r.r)
	r.fail(err)
	return n
}

func (r *Reader) byte() byte {
	b, err := r.r.ReadByte()
	r.fail(err)
	return b
}

func (r *Reader) part() []byte {
	var part bytes.Buffer
	_, err := io.CopyN(&part, r.r, int64(r.number(maxPart)))
	r.fail(err)
	return part.Bytes()
}
