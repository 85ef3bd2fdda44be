package presslog

import (
	"errors"
	"fmt"
	"time"
)

// LongestTick is the longest step from row to row that is a tick and not a pause.
const LongestTick = 250 * time.Millisecond

const (
	shortestTick = 100 * time.Microsecond
	coarse       = 50 * time.Millisecond // a step of time rounded to 0.1 s is above this
)

// pace watches the steps between rows, to catch a time that is not in seconds.
type pace struct {
	rows, still, odd int // odd steps are too long or too short for a tick
	shortest         time.Duration
	example          time.Duration // the first odd step
	line             int           // that of the example, or else of the first row
}

func (p *pace) add(step time.Duration, line int) {
	switch p.rows++; {
	case p.rows == 1:
		p.line = line
		return
	case step == 0:
		p.still++
		return
	case step < shortestTick || step > LongestTick:
		if p.odd++; p.odd == 1 {
			p.example, p.line = step, line
		}
	}
	if p.shortest == 0 || step < p.shortest {
		p.shortest = step
	}
}

func (p *pace) check() error {
	moves := p.rows - 1 - p.still
	switch {
	case p.still > moves && p.still > 0 && (moves == 0 || p.shortest > coarse):
		return errors.New("most rows have the same time as the one before; write time in seconds, with four decimals or more")
	case p.odd > 0 && p.odd > moves/2:
		return fmt.Errorf("time moves by %v from row to row, which is no physics tick in seconds; "+
			"write a row for every tick, and divide milliseconds by 1000 or ticks by the tick rate", p.example.Seconds())
	}
	return nil
}
