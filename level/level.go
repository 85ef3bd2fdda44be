// Package level turns a level file into a world to move in.
//
//	lvl, err := level.Load(assets, "cave.txt")
//	hero, err := coyote.New(coyote.DefaultTuning(), lvl.Spawn)
//
//	lvl.Step(dt) // each tick
//	events := hero.Update(lvl.World, dt, input)
//
// [Parse] describes the text format.
package level

import (
	"fmt"
	"io"
	"io/fs"

	"github.com/coyote/coyote/collide"
)

// Tags of a level's sensors, for [collide.World.Touches]. Sensors block
// nothing: the game decides what touching one means.
const (
	Hazard collide.Tag = 1 << iota
	Goal
	Checkpoint
)

// Tags of a level's floors, for [collide.Body.Floor]. They are plain solids
// until the game gives them a meaning.
const (
	Spring collide.Tag = Checkpoint << (1 + iota)
	Ice
	// Crumbling marks a block that is a shape of its own, so that
	// World.Remove(hero.Floor.ID) takes away that block alone.
	Crumbling
)

const (
	maxBytes = 64 << 20
	maxTiles = 16_000_000 // rows times the longest row
	maxLoose = 10_000     // crumbling blocks and moving platforms
)

// Level is the part of a level that matters to movement. Lengths are in
// pixels, and y points down.
type Level struct {
	// World holds the solids, one-way platforms and sensors.
	World *collide.World
	// Spawn is where the middle of the player's feet starts.
	Spawn collide.Vec
	// Bounds encloses the level. It is not a wall: a character can leave it.
	Bounds collide.Rect
	// TileSize is the side of one tile.
	TileSize float64
	// Platforms are what [Level.Step] moves. A game may append its own.
	Platforms []Platform

	turns []turn // scratch space for Step
}

// Load reads the level called name from fsys, such as an [embed.FS] or
// os.DirFS("."). It refuses a file of more than 64 MiB.
func Load(fsys fs.FS, name string) (*Level, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()

	// One byte past the limit is enough to know that the file is too large.
	data, err := io.ReadAll(io.LimitReader(file, maxBytes+1))
	if err != nil {
		return nil, err
	}
	return parse(name, data)
}

// Parse reads a text level, in which each character is a 16 px tile:
//
//	#    solid
//	=    one-way platform, along the top of its tile
//	/ \  45° floor slopes
//	^    [Hazard], in the lower half of its tile, or in the upper half when
//	     there is a solid above it and none below
//	P    spawn, centred on the tile's bottom edge; the first of several counts
//	G    [Goal]
//	C    [Checkpoint]
//	S    [Spring], solid
//	~    [Ice], solid
//	< >  conveyors, solid, at 60 px/s
//	%    [Crumbling] block, solid
//	M W  solid and one-way [Platform], at 48 px/s; a run in a row is one
//	- |  a platform's track: - beside it, or | above or below it
//	.    empty, as is a space
//
// A platform sets off right or down, unless its track only leads the other way.
//
// Rows may differ in length, and letters may be in lower case. The text is
// UTF-8, or UTF-16 with a byte order mark, and may span 16 million tiles,
// counted as its rows times its longest row, with 10,000 crumbling blocks and
// platforms.
func Parse(text []byte) (*Level, error) {
	return parse("level", text)
}

// parse starts every error with name.
func parse(name string, data []byte) (*Level, error) {
	if len(data) > maxBytes {
		return nil, fmt.Errorf("%s: larger than %d MiB; split it into smaller levels", name, maxBytes>>20)
	}
	return parseText(name, data)
}
