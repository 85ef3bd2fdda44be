package playground

import (
	"fmt"
	"time"

	"github.com/coyote/coyote/internal/course"
	"github.com/coyote/coyote/internal/press"
	"github.com/coyote/coyote/internal/stage"
)

// slowdown is how many times longer a tick takes in slow motion.
const slowdown = 5

// scene is all that is drawn of a run, live or recorded.
type scene struct {
	controls
	name  string // of the window
	stage *stage.Stage
	signs []course.Sign

	ticks int
	now   time.Duration // the time played, which stands still during a pause
	dt    time.Duration // of the last tick
	blend float64       // how far to draw from the tick before (0) to the last (1)

	referee press.Referee
	trail   trail
	lap     lap
	motion  motion
	props   props
}

// beat is one tick, live or recorded.
type beat struct {
	dt      time.Duration
	from    vec  // the feet before it
	onFloor bool // as the jump rules read it
	pressed bool
	events  stage.Events
}

func (b beat) row(now time.Duration) press.Row {
	return press.Row{Time: now, OnFloor: b.onFloor, Pressed: b.pressed, Jumped: b.events.Jump.Jumped()}
}

// lap is the score from the spawn to the goal.
type lap struct {
	time          time.Duration
	saved, missed int
	finished      bool
}

// controls change how a run is watched, and never the run.
type controls struct{ slow, paused, boxes bool }

func (c *controls) do(a action) {
	c.slow = c.slow != (a == switchSlow)
	c.paused = c.paused != (a == switchPause) || a == stepOnce
	c.boxes = c.boxes != (a == switchBoxes)
}

// lit says which keys to light up.
func (c *controls) lit() map[action]bool {
	return map[action]bool{switchSlow: c.slow, switchPause: c.paused, switchBoxes: c.boxes}
}

// advance follows a tick that the hero has just run, and returns the verdicts that it settles.
func (s *scene) advance(b beat) []press.Verdict {
	s.ticks++
	s.now, s.dt = s.now+b.dt, b.dt
	s.trail.add(b.row(s.now), b.from)
	s.motion.tick(b.dt.Seconds(), s.stage.Hero, b.from, b.events)
	s.props.tick(b.dt, s.stage.Level, b.events)
	s.referee.Buffer = s.stage.Hero.Tuning().Jump.Buffer
	return s.score(s.referee.Add(b.row(s.now), press.MoveOf(b.events.Jump, b.events.DroppedThrough)))
}

// appear follows a hero that was put somewhere else.
func (s *scene) appear(at vec) []press.Verdict {
	s.motion.appear(at)
	s.trail.lift()
	// Otherwise the checkpoint's floor would pass for a landing.
	return s.score(s.referee.Flush())
}

func (s *scene) score(verdicts []press.Verdict) []press.Verdict {
	for _, v := range verdicts {
		s.trail.settle(v)
		switch {
		case !v.Near() || s.lap.finished:
		case v.Jumped:
			s.lap.saved++
		default:
			s.lap.missed++
		}
	}
	return verdicts
}

// shown is the moment that a frame shows, which may lie between two ticks.
func (s *scene) shown() time.Duration {
	return s.now - time.Duration((1-s.blend)*float64(s.dt))
}

// lastTick counts from 0, as the inspector, the simulator and verifying do.
func (s *scene) lastTick() int { return max(0, s.ticks-1) }

// title names the window. While paused it also gives the tick and the floor
// flag, for screen readers and for scripts that step the game.
func (s *scene) title() string {
	if !s.paused {
		return s.name
	}
	return fmt.Sprintf("%s - paused at tick %d, %s", s.name, s.lastTick(), s.footing())
}

func (s *scene) footing() string {
	if s.stage.Hero.OnFloor {
		return "on the floor"
	}
	return "in the air"
}
