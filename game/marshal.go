package game

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/collide"
)

// A saved game is a version, a header, its blocks, its hero, its crates, its world, and a checksum.
const formatVersion = 1

type header struct {
	Version                  uint8
	Bounds                   collide.Rect // of the level, to notice a save from another
	Checkpoint               collide.Vec
	Places                   places
	Blocks, HeroSize         uint32
	Moves, Crates, CrateSize uint32
	Shapes                   uint32 // see Game.shapes
}

var errNotAGame = errors.New("damaged, cut short or something else; pass the bytes exactly as MarshalBinary returned them")

// MarshalBinary returns what a [State] holds, in a versioned form for a file. It has
// the whole world, so tiles that are painted later do not reach a saved game. Once an object
// has been added, moved or removed, IDs mean other things, and the save is refused.
func (g *Game) MarshalBinary() ([]byte, error) {
	hero, heroErr := g.Hero.MarshalBinary()
	world, worldErr := g.Level.World.MarshalBinary()
	var crates []byte
	for _, crate := range g.crates {
		saved, err := crate.MarshalBinary()
		crates, heroErr = append(crates, saved...), errors.Join(heroErr, err)
	}
	head := header{formatVersion, g.Level.Bounds, g.Checkpoint, g.places, uint32(len(g.blocks)), uint32(len(hero)),
		uint32(g.moves), uint32(len(g.crates)), uint32(len(crates) / max(len(g.crates), 1)), g.shapes}
	data, headErr := binary.Append(nil, binary.LittleEndian, head)
	data, blocksErr := binary.Append(data, binary.LittleEndian, g.blocks)
	if err := errors.Join(heroErr, worldErr, headErr, blocksErr); err != nil {
		return nil, err
	}
	data = slices.Concat(data, hero, crates, world)
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data)), nil
}

// UnmarshalBinary goes on from what [Game.MarshalBinary] wrote. Make g with [New]
// first, from the same level. Earlier States can then no longer be restored.
// On an error, g is unchanged.
func (g *Game) UnmarshalBinary(data []byte) error {
	if err := g.unmarshal(data); err != nil {
		return fmt.Errorf("game: saved game: %w", err)
	}
	return nil
}

func (g *Game) unmarshal(data []byte) error {
	end := len(data) - 4
	switch {
	case g.Level == nil:
		return errors.New("it has no level to go into; call game.New first")
	case end < 1 || crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]):
		return errNotAGame
	case data[0] > formatVersion:
		return fmt.Errorf("it has version %d, and the newest known is %d; update Coyote", data[0], formatVersion)
	}
	var head header
	n, err := binary.Decode(data[:end], binary.LittleEndian, &head)
	blocksSize := uint64(head.Blocks) * uint64(binary.Size(CrumblingBlock{}))
	if data = data[n:end]; err != nil || blocksSize+uint64(head.HeroSize)+uint64(head.Crates)*uint64(max(head.CrateSize, 1)) > uint64(len(data)) {
		return errNotAGame
	}
	if head.Bounds != g.Level.Bounds || head.Shapes != g.shapes {
		return errors.New("its level had another size, or other objects; load the level that it was saved in, or start a new game")
	}
	blocks, hero := make([]CrumblingBlock, head.Blocks), coyote.Character{}
	if _, err := binary.Decode(data, binary.LittleEndian, blocks); err != nil {
		return errNotAGame
	}
	data = data[blocksSize:]
	if err := hero.UnmarshalBinary(data[:head.HeroSize]); err != nil {
		return err
	}
	data = data[head.HeroSize:]
	crates := make([]collide.Body, head.Crates)
	for i := range crates {
		if err := crates[i].UnmarshalBinary(data[:head.CrateSize]); err != nil {
			return err
		}
		data = data[head.CrateSize:]
	}
	if err := g.Level.World.UnmarshalBinary(data); err != nil {
		return err
	}
	*g.Hero, g.Checkpoint, g.places, g.blocks = hero, head.Checkpoint, head.Places, blocks
	g.moves, g.crates = int(head.Moves), crates
	return nil
}

// sumOfShapes is a checksum of each shape's ID and place.
func sumOfShapes(w *collide.World) uint32 {
	sum := crc32.NewIEEE()
	for id := range w.IDs() {
		box, _ := w.Bounds(id)
		_ = binary.Write(sum, binary.LittleEndian, []float64{float64(id), box.Min.X, box.Min.Y, box.Max.X, box.Max.Y}) // a hash takes everything
	}
	return sum.Sum32()
}
