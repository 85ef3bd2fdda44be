package coyote_test

import "github.com/coyote/coyote/collide"

// A baseline is the least code that runs the benchmark workload: a box moved
// one axis at a time against an array of tiles, with no slopes. It is the
// practical limit to compare with. The level must have a solid border.
type baseline struct {
	w            int
	solid        []bool
	start, boxes []baselineBox
}

type baselineBox struct {
	x, y, vy       float64 // of the top left corner
	coyote, buffer float64 // seconds left
	grounded       bool
}

const (
	boxW, boxH = 12, 20
	eps        = 1e-6 // keeps an edge that only touches a tile from counting as inside it
)

func newBaseline(rows [][]byte, spawns []collide.Vec) *baseline {
	l := &baseline{w: len(rows[0]), boxes: make([]baselineBox, len(spawns))}
	for _, row := range rows {
		for _, symbol := range row {
			l.solid = append(l.solid, symbol == '#')
		}
	}
	for _, feet := range spawns {
		l.start = append(l.start, baselineBox{x: feet.X - boxW/2, y: feet.Y - boxH})
	}
	return l
}

func cell(v float64) int { return int(v / 16) }

func (l *baseline) blocked(x0, y0, x1, y1 int) bool {
	for y := y0; y <= y1; y++ {
		for x := x0; x <= x1; x++ {
			if l.solid[y*l.w+x] {
				return true
			}
		}
	}
	return false
}

func (l *baseline) moveX(c *baselineBox, dx float64) {
	top, bottom := cell(c.y+eps), cell(c.y+boxH-eps)
	if dx > 0 {
		for x := cell(c.x+boxW-eps) + 1; float64(x*16) < c.x+boxW+dx; x++ {
			if l.blocked(x, top, x, bottom) {
				c.x = float64(x*16 - boxW)
				return
			}
		}
	} else {
		for x := cell(c.x + eps); float64(x*16) > c.x+dx; x-- {
			if l.blocked(x-1, top, x-1, bottom) {
				c.x = float64(x * 16)
				return
			}
		}
	}
	c.x += dx
}

func (l *baseline) moveY(c *baselineBox, dy float64) {
	left, right := cell(c.x+eps), cell(c.x+boxW-eps)
	c.grounded = false
	if dy > 0 {
		for y := cell(c.y+boxH-eps) + 1; float64(y*16) < c.y+boxH+dy; y++ {
			if l.blocked(left, y, right, y) {
				c.y, c.vy, c.grounded = float64(y*16-boxH), 0, true
				return
			}
		}
	} else {
		for y := cell(c.y + eps); float64(y*16) > c.y+dy; y-- {
			if l.blocked(left, y-1, right, y-1) {
				c.y, c.vy = float64(y*16), 0
				return
			}
		}
	}
	c.y += dy
}

func (l *baseline) run() (jumps int) {
	const dt = 1.0 / 60
	copy(l.boxes, l.start)
	for tick := range courseTicks {
		for i := range l.boxes {
			c := &l.boxes[i]
			move, pressed := courseInput(tick, i)
			c.coyote -= dt
			c.buffer -= dt
			if c.grounded {
				c.coyote = 0.12
			}
			if pressed {
				c.buffer = 0.12
			}
			if c.coyote > 0 && c.buffer > 0 {
				c.vy, c.coyote, c.buffer = -420, 0, 0
				jumps++
			}
			c.vy += 980 * dt
			l.moveX(c, move*200*dt)
			l.moveY(c, c.vy*dt)
		}
	}
	return jumps
}

func (l *baseline) stuck() (n int) {
	for _, c := range l.boxes {
		if l.blocked(cell(c.x+eps), cell(c.y+eps), cell(c.x+boxW-eps), cell(c.y+boxH-eps)) {
			n++
		}
	}
	return n
}
