// Package level turns a Tiled map, an LDtk project or a text level into a
// world to move in. It reads collision and objects, never images.
//
//	lvl, err := level.Load(assets, "cave.tmx")
//	hero, err := coyote.New(coyote.DefaultTuning(), lvl.Spawn)
//
//	lvl.Step(dt) // each tick
//	events := hero.Update(lvl.World, dt, input)
//
// [Parse] describes the text format.
package level

import (
	"io/fs"

	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/internal/maps/editor"
)

// Tags of a level's sensors, for [collide.World.Touches]. Sensors block
// nothing: the game decides what touching one means. A Tiled or LDtk map gives
// only Hazard; its goals and checkpoints are among the [Level.Objects].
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
	// HasSpawn is false if the map marks none. Spawn is then a free place on a floor.
	HasSpawn bool
	// Bounds encloses the level. It is not a wall: a character can leave it.
	Bounds collide.Rect
	// TileSize is the height of one tile. Scale a preset by TileSize / 16 to fit.
	TileSize float64
	// Platforms are what [Level.Step] moves.
	Platforms []Platform
	// Objects are the map's own: all that was not taken as collision.
	Objects []Object
	// Layers say what was taken as what. A text level has one.
	Layers []Layer
	// Warnings are sentences on what was left out or guessed.
	Warnings []string

	turns   []turn                // scratch space for Step
	serials map[Platform][]uint64 // of the shapes that AddPlatform made each of
}

// Load reads the level called name from fsys, such as an [embed.FS] or
// os.DirFS("."): a Tiled map (.tmx, .tmj, .json), an LDtk project (.ldtk), or
// else a text level. The files that a map refers to must be in fsys too, but
// for images. Conventions decide what is solid; see [Options] to say it outright.
func Load(fsys fs.FS, name string) (*Level, error) { return Options{}.Load(fsys, name) }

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
	if err := editor.CheckSize("level", text); err != nil {
		return nil, err
	}
	return parseText("level", text)
}
