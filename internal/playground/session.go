package playground

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/internal/press"
	"github.com/coyote/coyote/internal/stage"
)

// slowdown is how many times longer a tick takes in slow motion.
const slowdown = 5

// action is something the player asks of the playground rather than the hero.
type action uint8

const (
	switchForgiveness action = iota
	switchMoves
	nextPreset
	switchSlow
	switchPause
	stepOnce
	switchBoxes
	retry
	skipBack
	skipOn
)

// choice is a tuning that the player can switch to.
type choice struct {
	name   string
	tuning coyote.Tuning
}

// session is one sitting at the playground, with no window attached.
type session struct {
	cfg     Config
	stage   *stage.Stage
	clock   coyote.Clock
	ticks   int
	waiting bool    // a press made while paused waits for the next tick
	blend   float64 // how far to draw from the tick before (0) to the last (1)

	choices []choice
	chosen  int
	broken  []Reload // the files whose last save could not be read

	unforgiving, moves, slow, paused, boxes bool

	judge  press.Judge
	trail  trail
	lap    lap
	motion motion
	props  props
}

// lap is the score from the spawn to the goal.
type lap struct {
	time          time.Duration
	saved, missed int
	finished      bool
}

func newSession(cfg Config) (*session, error) {
	if cfg.Hz < 1 {
		return nil, fmt.Errorf("the tick rate is %d; use 1 or more", cfg.Hz)
	}
	st, err := stage.New(cfg.Level, cfg.Tuning)
	if err != nil {
		return nil, err
	}
	s := &session{cfg: cfg, stage: st, clock: coyote.Clock{Tick: time.Second / time.Duration(cfg.Hz)}}
	for _, name := range coyote.Presets() {
		tuning, err := coyote.Preset(name)
		if err != nil {
			return nil, err
		}
		s.choices = append(s.choices, choice{name, tuning})
	}
	s.chosen = max(0, slices.Index(coyote.Presets(), cmp.Or(cfg.Preset, "default")))
	s.choose(cfg.Tuning)
	s.motion.appear(st.Hero.Pos)
	s.props = newProps(cfg.Level)
	return s, nil
}

// choose makes tuning the chosen one. After the presets there is one place
// for a tuning of the user's own, named after what it was made from.
func (s *session) choose(tuning coyote.Tuning) {
	const edited = ", edited"
	from := strings.TrimSuffix(s.choices[s.chosen].name, edited)
	s.chosen = slices.IndexFunc(s.choices, func(c choice) bool { return c.tuning == tuning })
	if s.chosen < 0 {
		s.chosen = len(coyote.Presets())
		s.choices = append(s.choices[:s.chosen], choice{from + edited, tuning})
	}
}

// update carries out the actions, then runs the ticks that fall due in a frame.
func (s *session) update(frame time.Duration, in coyote.Input, actions ...action) error {
	if err := s.listen(); err != nil {
		return err
	}
	for _, a := range actions {
		if err := s.do(a); err != nil {
			return err
		}
	}
	in.Pressed = in.Pressed || s.waiting
	s.waiting, s.blend = false, 1
	switch {
	case slices.Contains(actions, stepOnce):
		frame = s.clock.Tick
	case s.paused:
		// Pausing the clock itself would discard the press.
		s.waiting = in.Pressed
		return nil
	case s.slow:
		frame /= slowdown
	}
	for in := range s.clock.Advance(frame, in) {
		if err := s.tick(in); err != nil {
			return err
		}
	}
	// Blending shows the past, so it is kept for frames that outnumber ticks.
	if frame < s.clock.Tick {
		s.blend = s.clock.Fraction()
	}
	return nil
}

func (s *session) do(a action) error {
	switch a {
	case switchForgiveness:
		s.unforgiving = !s.unforgiving
		return s.retune()
	case switchMoves:
		s.moves = !s.moves
		return s.retune()
	case nextPreset:
		s.chosen = (s.chosen + 1) % len(s.choices)
		return s.retune()
	case switchSlow:
		s.slow = !s.slow
	case switchPause:
		s.paused = !s.paused
	case stepOnce:
		s.paused = true
	case switchBoxes:
		s.boxes = !s.boxes
	case retry:
		if s.lap.finished {
			s.lap, s.stage.Checkpoint = lap{}, s.cfg.Level.Spawn
		}
		return s.respawn()
	case skipBack:
		return s.skip(-1)
	case skipOn:
		return s.skip(1)
	}
	return nil
}

// skip moves so many checkpoints along, from left to right. The spawn counts as one.
func (s *session) skip(by int) error {
	stops := s.stage.Checkpoints()
	s.stage.Checkpoint = stops[(slices.Index(stops, s.stage.Checkpoint)+by+len(stops))%len(stops)]
	if s.lap.finished {
		s.lap = lap{}
	}
	return s.respawn()
}

func (s *session) retune() error {
	tuning := s.choices[s.chosen].tuning
	if s.unforgiving {
		tuning.Jump.Coyote, tuning.Jump.Buffer = 0, 0
	}
	if s.moves {
		stage.AddMoves(&tuning)
	}
	return s.stage.SetTuning(tuning)
}

func (s *session) tick(in coyote.Input) error {
	hero, dt := s.stage.Hero, s.clock.Tick
	from, onFloor := hero.Pos, hero.OnFloor // as the jump rules are about to read them
	events := s.stage.Step(dt, in)
	s.ticks++
	if s.cfg.Hub != nil {
		s.cfg.Hub.Record(hero, dt, in, events.Events)
	}
	if !s.lap.finished {
		s.lap.time += dt
		s.lap.finished = events.Goal
	}

	// Dropping through a platform uses the button, but asks for no jump.
	row := press.Row{Time: s.now(), OnFloor: onFloor, Pressed: in.Pressed && !events.DroppedThrough, Jumped: events.Jump.Jumped()}
	s.trail.add(row, from)
	s.motion.tick(dt.Seconds(), hero, from, events)
	s.props.tick(dt, s.cfg.Level, events)
	s.judge.Buffer = hero.Tuning().Jump.Buffer
	if err := s.report(s.judge.Add(row)); err != nil {
		return err
	}
	if events.Died || events.FellOut {
		return s.respawn()
	}
	return nil
}

func (s *session) respawn() error {
	s.stage.Respawn()
	s.motion.appear(s.stage.Hero.Pos)
	s.trail.lift()
	// Otherwise the checkpoint's floor would pass for a landing.
	return s.report(s.judge.Flush())
}

func (s *session) report(results []press.Result) error {
	for _, r := range results {
		s.trail.settle(r)
		if near := r.Timing == press.Late || r.Timing == press.Early; near && !s.lap.finished {
			if r.Jumped {
				s.lap.saved++
			} else {
				s.lap.missed++
			}
		}
		if s.cfg.Log == nil {
			continue
		}
		if _, err := fmt.Fprintln(s.cfg.Log, r); err != nil {
			return fmt.Errorf("logging a press: %w", err)
		}
	}
	return nil
}

// now is the time played, which stands still during a pause.
func (s *session) now() time.Duration { return time.Duration(s.ticks) * s.clock.Tick }

// shown is the moment that a frame shows, which may lie between two ticks.
func (s *session) shown() time.Duration {
	return s.now() - time.Duration((1-s.blend)*float64(s.clock.Tick))
}

// title names the window. While paused it also gives the tick and the floor
// flag, for screen readers and for scripts that step the game.
func (s *session) title() string {
	title := cmp.Or(s.cfg.Title, "Coyote")
	if !s.paused {
		return title
	}
	return fmt.Sprintf("%s - paused at tick %d, %s", title, s.ticks, s.footing())
}

func (s *session) footing() string {
	if s.stage.Hero.OnFloor {
		return "on the floor"
	}
	return "in the air"
}
