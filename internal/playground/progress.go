package playground

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

func (r *replay) draw(c *canvas, screen *ebiten.Image) {
	v := drawScene(c, screen, &r.scene)

	row := chips{c, 16, 14}
	row.add(r.whereabouts(), cream)
	row.addPace(&r.scene)
	if r.foreign {
		row.add("No level: the game has its own collision", muted)
	}
	drawScore(c, v, r.lap)
	r.drawProgress(c, v)

	top := 82.0
	if r.differs {
		top = drawNotice(c, v, top, coral, fmt.Sprintf("The simulation differs from the recording, first at tick %d", r.differAt),
			"The hero is kept on the recorded path. The two gauges may be wrong.")
	}
	if r.next == nil && r.contents.end != nil {
		drawNotice(c, v, top, coral, "The recording stops here", fmt.Sprintf("The file is %v.", r.contents.end))
	}

	drawDock(c, v, &r.scene)
	drawHints(c, 24, replayKeys, r.lit())
}

// whereabouts says where the replay is among the misses.
func (r *replay) whereabouts() string {
	misses, passed := r.contents.misses, r.passed()
	switch {
	case r.next == nil:
		return "End of the recording"
	case len(misses) == 0:
		return "No near misses"
	case r.awaited():
		return fmt.Sprintf("Near miss %d of %d coming up: %s", r.chosen+1, len(misses), strings.TrimPrefix(misses[r.chosen].String(), "missed: "))
	case passed == len(misses):
		return "No more misses"
	default:
		return fmt.Sprintf("Next near miss at %s (%d of %d)", clockFace(misses[passed].Time), passed+1, len(misses))
	}
}

// drawProgress draws the whole recording as a bar, with a notch at each near miss.
func (r *replay) drawProgress(c *canvas, v view) {
	const y = 61
	total := clockFace(r.contents.length)
	left := 39 + c.width(total, small)
	width := v.size.X - 2*left
	x := func(at time.Duration) float64 { return left + width*float64(at)/float64(max(r.contents.length, 1)) }

	c.panel(area(16, y-13, v.size.X-32, 26), 8, fade(ink, 0.8))
	c.text(clockFace(r.now), pt(27, y), small, cream)
	c.text(total, pt(left+width+12, y), small, muted)
	c.rect(area(left, y-2, width, 4), slate)
	c.rect(area(left, y-2, x(r.now)-left, 4), muted)
	var last float64
	for _, miss := range r.contents.misses {
		if at := math.Round(x(miss.Time)); at != last { // hours of play put many on one spot
			c.rect(area(at-1, y-8, 2, 16), coral)
			last = at
		}
	}
	c.disc(pt(x(r.now), y), 6, ink)
	c.disc(pt(x(r.now), y), 4.5, cream)
}

// clockFace writes a time as minutes and seconds.
func clockFace(d time.Duration) string {
	return fmt.Sprintf("%d:%02d", d/time.Minute, d%time.Minute/time.Second)
}
