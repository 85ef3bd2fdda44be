package playground

import (
	"fmt"
	"image/color"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

func (s *session) draw(c *canvas, screen *ebiten.Image) {
	v := drawScene(c, screen, &s.scene)
	s.drawStatus(c, v)
	top := 50.0
	if s.unrecorded != nil && s.unrecordedFor < 10*time.Second {
		top = drawNotice(c, v, top, coral, "Play goes on, unrecorded", s.unrecorded.Error())
	}
	for _, r := range s.broken {
		top = drawNotice(c, v, top, coral, "Keeping the last good "+r.File, r.Err.Error())
	}
	if status := s.guide.status(); status != "" {
		row := chips{c, 16, top}
		for _, line := range wrap(status, 2, func(line string) bool { return c.width(line, label) <= v.size.X-54 }) {
			row.add(line, cream)
			top += 30
			row = chips{c, 16, top}
		}
	}
	if n := s.notice; n.left > 0 {
		drawNotice(c, v, top, gold, n.headline, n.text)
	}
	if s.lap.finished && s.guide.demo == nil {
		drawFinish(c, v, s.lap)
	}

	drawDock(c, v, &s.scene)
	lit := s.lit()
	lit[switchForgiveness], lit[switchMoves] = !s.unforgiving, s.moves
	x := drawHint(c, 24, "← →", "run", false)
	x = drawHint(c, x, "Space", "jump", false)
	drawHints(c, x, playKeys, lit)

	// The dock is full, so two more stand on it.
	lit[playRoute], lit[switchReach] = s.guide.wanted || s.guide.demo != nil, s.guide.tinting
	c.space = v.ui.within(pt(v.size.X-252, v.size.Y-dockHeight-88), pt(1, 1))
	c.panel(area(0, 56, 244, 30), 8, fade(ink, 0.8))
	drawHints(c, 7, guideKeys, lit)
}

func (s *session) drawStatus(c *canvas, v view) {
	row := chips{c, 16, 14}
	if s.unforgiving {
		row.add("Forgiveness off", coral)
	} else {
		row.add("Forgiveness on", mint)
	}
	row.add("Preset: "+s.tunings.current().Name, cream)
	if s.moves {
		row.add("Wall and air jumps", mint)
	}
	row.addPace(&s.scene)
	if s.waiting {
		row = chips{c, 16, v.size.Y - dockHeight - 36} // the top edge may be full
		row.add("Jump pressed for the next tick", azure)
	}

	right := drawScore(c, v, s.lap)
	if s.cfg.Recorder != nil {
		mark := "● REC"
		if s.unrecorded != nil {
			mark = "REC stopped"
		}
		drawChipBefore(c, right, mark, coral)
	}
}

// drawDock leaves the canvas in the dock's own space, for the hints.
func drawDock(c *canvas, v view, s *scene) {
	top := v.size.Y - dockHeight
	c.rect(area(0, top, v.size.X, dockHeight), ink)
	c.rect(area(0, top, v.size.X, 1), slate)
	c.space = v.ui.within(pt((v.size.X-layoutWidth)/2, top), pt(1, 1))

	hero := s.game.Hero
	light, words := slate, muted
	if hero.OnFloor {
		light, words = mint, mint
	}
	c.text("Floor flag", pt(24, 18), small, muted)
	c.disc(pt(30, 38), 6, light)
	c.text(s.footing(), pt(43, 38), label, words)

	rules := hero.Tuning().Jump
	drawWindow(c, 160, "Coyote time", hero.CoyoteLeft(), rules.Coyote, gold)
	drawWindow(c, 420, "Jump buffer", hero.BufferLeft(), rules.Buffer, azure)

	c.text("Last press", pt(680, 18), small, muted)
	if last := s.trail.latest; last.settled {
		c.text(last.String(), pt(680, 38), font{bold, 19}, last.color())
	} else {
		c.text("none yet", pt(680, 38), body, muted)
	}
}

// drawWindow draws a bar that drains as a window closes.
func drawWindow(c *canvas, x float64, name string, left, window time.Duration, col color.NRGBA) {
	const width, height = 228, 10
	c.panel(area(x, 33, width, height), 3, slate)
	reading := "off"
	if window > 0 {
		ms := func(d time.Duration) int64 { return d.Round(time.Millisecond).Milliseconds() }
		reading = fmt.Sprintf("%d / %d ms", ms(left), ms(window))
		if filled := width * min(1, left.Seconds()/window.Seconds()); filled > 0 {
			c.panel(area(x, 33, filled, height), min(3, filled/3), col)
		}
	}
	c.text(name, pt(x, 18), label, col)
	c.text(reading, pt(x+width-c.width(reading, small), 18), small, cream)
}

func drawHints(c *canvas, x float64, keys []shortcut, lit map[action]bool) {
	for _, k := range keys {
		x = drawHint(c, x, k.name, k.hint, lit[k.action])
	}
}

// drawHint returns where the next one starts.
func drawHint(c *canvas, x float64, key, does string, lit bool) float64 {
	const y = 71
	face, letters := slate, cream
	if lit {
		face, letters = mint, ink
	}
	width := max(20, c.width(key, label)+12)
	c.panel(area(x, y-10, width, 20), 4, face)
	c.centred(key, pt(x+width/2, y), label, letters)
	if x += width + 4; does == "" {
		return x // a key without words shares the next one's
	}
	return c.text(does, pt(x+3, y), font{regular, 13}, muted) + 15
}

// chips lines up a few words at a time, from left to right.
type chips struct {
	c    *canvas
	x, y float64
}

func (r *chips) add(words string, col color.NRGBA) {
	width := r.c.width(words, label) + 22
	r.c.panel(area(r.x, r.y, width, 26), 8, fade(ink, 0.8))
	r.c.text(words, pt(r.x+11, r.y+13), label, col)
	r.x += width + 8
}

func (r *chips) addPace(s *scene) {
	if s.slow {
		r.add(fmt.Sprintf("%d times slower", slowdown), sand)
	}
	if s.paused {
		r.add(fmt.Sprintf("Paused at tick %d", s.lastTick()), sand)
	}
}

// drawChipBefore draws a chip that ends left of right, and returns where it starts.
func drawChipBefore(c *canvas, right float64, words string, col color.NRGBA) float64 {
	left := right - 30 - c.width(words, label)
	row := chips{c, left, 14}
	row.add(words, col)
	return left
}

func drawScore(c *canvas, v view, l lap) (left float64) {
	return drawChipBefore(c, v.size.X-8, fmt.Sprintf("%d saved, %d missed", l.saved, l.missed), muted)
}

// drawNotice shows a message across the top, and returns where the next notice starts.
func drawNotice(c *canvas, v view, top float64, col color.NRGBA, headline, text string) float64 {
	const margin, pad, leading, mostLines = 16, 12, 19, 4
	lines := wrap(text, mostLines, func(line string) bool { return c.width(line, body) <= v.size.X-2*(margin+pad) })
	height := float64(leading*(len(lines)+1) + pad)
	c.panel(area(margin, top, v.size.X-2*margin, height), 8, fade(ink, 0.92))
	c.text(headline, pt(margin+pad, top+15), label, col)
	for i, line := range lines {
		c.text(line, pt(margin+pad, top+15+float64(leading*(i+1))), body, cream)
	}
	return top + height + 8
}

// wrap breaks text between words, and leaves out what does not go in the most lines.
func wrap(text string, most int, fits func(string) bool) []string {
	var lines []string
	for word := range strings.FieldsSeq(text) {
		last := len(lines) - 1
		switch {
		case last >= 0 && fits(lines[last]+" "+word):
			lines[last] += " " + word
		case len(lines) == most:
			return lines
		default:
			lines = append(lines, word)
		}
	}
	return lines
}

func drawFinish(c *canvas, v view, l lap) {
	middle := v.size.X / 2
	c.panel(area(middle-200, 84, 400, 112), 12, fade(ink, 0.92))
	c.centred(fmt.Sprintf("Finished in %.1f s", l.time.Seconds()), pt(middle, 114), display, gold)
	c.centred(fmt.Sprintf("Late or early presses: %d saved, %d missed.", l.saved, l.missed), pt(middle, 148), body, cream)
	c.centred("R runs it again. F switches forgiveness.", pt(middle, 170), body, muted)
}
