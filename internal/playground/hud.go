package playground

import (
	"fmt"
	"image/color"
	"time"
)

func drawHUD(c *canvas, v view, s *session) {
	drawStatus(c, v, s)
	drawBroken(c, v, s)
	if s.lap.finished {
		drawFinish(c, v, s.lap)
	}

	top := v.size.Y - dockHeight
	c.rect(area(0, top, v.size.X, dockHeight), ink)
	c.rect(area(0, top, v.size.X, 1), slate)
	c.space = v.ui.within(pt((v.size.X-layoutWidth)/2, top), pt(1, 1))
	drawGauges(c, s)
	drawHints(c, s)
	c.space = v.ui
}

func drawGauges(c *canvas, s *session) {
	hero := s.stage.Hero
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
		c.text(last.result.String(), pt(680, 38), font{bold, 19}, last.color())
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

func drawHints(c *canvas, s *session) {
	const y = 71
	x := 24.0
	hint := func(key, does string, on bool) {
		face, letters := slate, cream
		if on {
			face, letters = mint, ink
		}
		width := max(20, c.width(key, label)+12)
		c.panel(area(x, y-10, width, 20), 4, face)
		c.centred(key, pt(x+width/2, y), label, letters)
		x += width + 4
		if does != "" { // a key without words shares the next one's
			x = c.text(does, pt(x+3, y), font{regular, 13}, muted) + 15
		}
	}
	hint("← →", "run", false)
	hint("Space", "jump", false)
	on := map[action]bool{switchForgiveness: !s.unforgiving, switchMoves: s.moves, switchSlow: s.slow, switchPause: s.paused, switchBoxes: s.boxes}
	for _, k := range shortcuts {
		hint(k.name, k.hint, on[k.action])
	}
}

// drawStatus lines up the switches that change the game along the top edge.
func drawStatus(c *canvas, v view, s *session) {
	x := 16.0
	chip := func(words string, col color.NRGBA) {
		width := c.width(words, label) + 22
		c.panel(area(x, 14, width, 26), 8, fade(ink, 0.8))
		c.text(words, pt(x+11, 27), label, col)
		x += width + 8
	}
	if s.unforgiving {
		chip("Forgiveness off", coral)
	} else {
		chip("Forgiveness on", mint)
	}
	chip(fmt.Sprintf("Preset: %s", s.choices[s.chosen].name), cream)
	if s.moves {
		chip("Wall and air jumps", mint)
	}
	if s.slow {
		chip(fmt.Sprintf("%d times slower", slowdown), sand)
	}
	if s.paused {
		chip(fmt.Sprintf("Paused at tick %d", s.ticks), sand)
	}
	if s.waiting {
		chip("Jump pressed for the next tick", azure)
	}
	score := fmt.Sprintf("%d saved, %d missed", s.lap.saved, s.lap.missed)
	x = v.size.X - 38 - c.width(score, label)
	chip(score, muted)
}

func drawFinish(c *canvas, v view, l lap) {
	middle := v.size.X / 2
	c.panel(area(middle-200, 84, 400, 112), 12, fade(ink, 0.92))
	c.centred(fmt.Sprintf("Finished in %.1f s", l.time.Seconds()), pt(middle, 114), display, gold)
	c.centred(fmt.Sprintf("Late or early presses: %d saved, %d missed.", l.saved, l.missed), pt(middle, 148), body, cream)
	c.centred("R runs it again. F switches forgiveness.", pt(middle, 170), body, muted)
}
