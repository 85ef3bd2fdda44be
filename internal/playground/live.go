package playground

import (
	"slices"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/internal/stage"
	"github.com/coyote/coyote/level"
)

// Reload is what came of reading a file that was saved during play.
type Reload struct {
	File   string
	Err    error // shown until File next loads; the other fields are then ignored
	Level  *level.Level
	Tuning *coyote.Tuning
}

// listen takes in what has changed outside the game, between two ticks.
func (s *session) listen() error {
	select {
	case r := <-s.cfg.Reloads:
		if err := s.reload(r); err != nil {
			return err
		}
	default:
	}
	if s.cfg.Hub == nil {
		return nil
	}
	// The inspector sees the tuning without the F and M switches, so that
	// saving does not write a passing experiment into the file.
	s.cfg.Hub.Show(s.choices[s.chosen].tuning)
	if tuning, ok := s.cfg.Hub.Take(); ok {
		return s.adopt(tuning)
	}
	return nil
}

func (s *session) reload(r Reload) error {
	s.broken = slices.DeleteFunc(s.broken, func(old Reload) bool { return old.File == r.File })
	switch {
	case r.Err != nil:
		s.broken = append(s.broken, r)
	case r.Level != nil:
		return s.enter(r.Level)
	case r.Tuning != nil:
		return s.adopt(*r.Tuning)
	}
	return nil
}

// adopt plays a tuning from the inspector or a file.
func (s *session) adopt(tuning coyote.Tuning) error {
	if old := s.choices[s.chosen].tuning.Jump; old.Coyote != tuning.Jump.Coyote || old.Buffer != tuning.Jump.Buffer {
		s.unforgiving = false // or the change would seem to do nothing
	}
	s.choose(tuning)
	return s.retune()
}

// enter swaps the level. The hero keeps its place and speed if it still fits.
func (s *session) enter(lvl *level.Level) error {
	old := s.stage
	st, err := stage.New(lvl, old.Tuning())
	if err != nil {
		return err
	}
	st.Recorder = old.Recorder
	s.stage, s.cfg.Level, s.props = st, lvl, newProps(lvl)
	if slices.Contains(st.Checkpoints(), old.Checkpoint) {
		st.Checkpoint = old.Checkpoint
	}
	if !fits(lvl, old.Hero.Box()) {
		return s.respawn()
	}
	// A fresh body, since the old one remembers shapes of the old world.
	st.Hero.Respawn(old.Hero.Pos)
	st.Hero.Vel = old.Hero.Vel
	return nil
}

func fits(lvl *level.Level, box collide.Rect) bool {
	if box.Max.X < lvl.Bounds.Min.X || box.Min.X > lvl.Bounds.Max.X || box.Min.Y > lvl.Bounds.Max.Y {
		return false
	}
	hit, ok := lvl.World.Sweep(box, collide.Vec{})
	return !ok || !hit.Inside
}
