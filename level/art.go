package level

import (
	"image"
	"image/color"
	"iter"

	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/internal/maps/art"
)

// Art is all that a map draws: tiles, tile objects, image layers and
// backgrounds, but for what is hidden. Read it with [Level.Sprites].
type Art art.List

// Images lists the files that the art is in, as paths in the file system that the map came from.
func (a *Art) Images() []string {
	if a == nil {
		return nil
	}
	return (*art.List)(a).Images()
}

// Sprite is one thing to draw.
type Sprite struct {
	// Image is the path of a file. If it is empty, the sprite is a rectangle of its Tint.
	Image string
	// Source is the part of the image to draw. For an image layer it is empty:
	// draw the whole image at its own size, from Corners[0].
	Source image.Rectangle
	// Corners are where the source's top-left, top-right, bottom-right and bottom-left
	// corners fall in the level. They hold its place, size, flips and rotation.
	Corners [4]collide.Vec
	// RepeatX and RepeatY say that an image layer goes on without end.
	RepeatX, RepeatY bool

	Opacity float64     // from 0 to 1
	Tint    color.NRGBA // to multiply its colours by; white changes nothing

	Layer  string     // the name of its layer
	Object string     // the ID of the object that it shows, if any
	Shape  collide.ID // that it moves and vanishes with, if any
}

// Box is the rectangle around the sprite.
func (s Sprite) Box() collide.Rect { return art.Sprite(s).Box() }

// Sprites yields the art that a camera sees, from back to front, with parallax
// for a camera at the middle of view. The art of a platform moves with it, and
// that of a shape that is switched off is left out. It costs what is in view,
// however large the map is.
func (l *Level) Sprites(view collide.Rect) iter.Seq[Sprite] {
	return func(yield func(Sprite) bool) {
		if l.Art != nil {
			(*art.List)(l.Art).Each(view, l.World, func(s art.Sprite) bool { return yield(Sprite(s)) })
		}
	}
}
