package source

import (
	"github.com/coyote/coyote"
	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/internal/playground/course"
	"github.com/coyote/coyote/level"
)

// Setup is all that the playground needs to start in a browser.
type Setup struct {
	Level  Bundle
	Tuning coyote.Tuning
	Preset string  // the preset that Tuning started from
	Scale  float64 // by which presets fit the level
	Hz     int
	Log    bool // print each press to the console
}

// Bundle is a level as it is played, and none of the files that it came from:
// those hold the designer's paths and notes, and a Bundle gets published.
// The zero Bundle is the built-in course.
type Bundle struct {
	Name      string
	World     []byte
	Spawn     collide.Vec
	Bounds    collide.Rect
	TileSize  float64
	Platforms []level.Platform
	Layers    []level.Layer
}

// Bundle packs the level as it is now.
func (l Loaded) Bundle() (Bundle, error) {
	if l.Name == "" {
		return Bundle{}, nil
	}
	lvl := l.Level
	world, err := lvl.World.MarshalBinary()
	return Bundle{l.Name, world, lvl.Spawn, lvl.Bounds, lvl.TileSize, lvl.Platforms, lvl.Layers}, err
}

// Load returns a fresh copy of the level.
func (b Bundle) Load() (*level.Level, error) {
	if b.Name == "" {
		return course.Load()
	}
	lvl := &level.Level{World: new(collide.World), Spawn: b.Spawn, Bounds: b.Bounds, TileSize: b.TileSize, Platforms: b.Platforms, Layers: b.Layers}
	return lvl, lvl.World.UnmarshalBinary(b.World)
}

// Title names the level in a window or a tab.
func (b Bundle) Title() string {
	if b.Name == "" {
		return "Coyote"
	}
	return "Coyote: " + b.Name
}

// Signs returns the signs that stand in the level.
func (b Bundle) Signs() []course.Sign {
	if b.Name == "" {
		return course.Signs
	}
	return nil
}
