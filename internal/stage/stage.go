// Package stage holds the game rules that the playground and the simulator
// share: hazards kill, checkpoints are remembered and goals are noticed.
package stage

import (
	"time"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/level"
)

// Stage is one character in one level.
type Stage struct {
	Level *level.Level
	Hero  *coyote.Character
	// Checkpoint is where the hero respawns. It starts as the level's spawn.
	Checkpoint collide.Vec

	atGoal, below bool // as of the last tick, so that each is reported on entry
}

// Events is what happened in one tick.
type Events struct {
	coyote.Events
	// Died means that the hero touched a hazard and is back at the checkpoint.
	Died bool
	// Goal means that the hero entered a goal.
	Goal bool
	// Checkpoint means that the hero reached a different checkpoint.
	Checkpoint bool
	// FellOut means that the hero dropped out of the bottom of the level. It
	// keeps falling until the caller calls Respawn.
	FellOut bool
	// At is where the move left the hero's feet, before any respawn.
	At collide.Vec
}

// New puts a character at the level's spawn.
func New(lvl *level.Level, tuning coyote.Tuning) (*Stage, error) {
	hero, err := coyote.New(tuning, lvl.Spawn)
	if err != nil {
		return nil, err
	}
	return &Stage{Level: lvl, Hero: hero, Checkpoint: lvl.Spawn}, nil
}

// Step runs one tick.
func (s *Stage) Step(dt time.Duration, in coyote.Input) Events {
	world := s.Level.World
	events := Events{Events: s.Hero.Update(world, dt, in)}
	events.At = s.Hero.Pos
	box := s.Hero.Box()

	if world.Touches(box, level.Hazard) {
		events.Died = true
		s.Respawn()
		return events
	}

	if feet, ok := s.checkpointIn(box); ok && feet != s.Checkpoint {
		s.Checkpoint = feet
		events.Checkpoint = true
	}

	atGoal := world.Touches(box, level.Goal)
	below := box.Min.Y > s.Level.Bounds.Max.Y
	events.Goal = atGoal && !s.atGoal
	events.FellOut = below && !s.below
	s.atGoal, s.below = atGoal, below
	return events
}

// Respawn puts the hero back at the checkpoint, at rest.
func (s *Stage) Respawn() {
	s.Hero.Respawn(s.Checkpoint)
	s.atGoal, s.below = false, false
}

// checkpointIn returns the middle of the bottom edge of a checkpoint that box
// touches. It prefers the current one, so that standing on two changes nothing.
func (s *Stage) checkpointIn(box collide.Rect) (feet collide.Vec, ok bool) {
	for _, shape := range s.Level.World.Query(box) {
		if shape.Tag&level.Checkpoint == 0 {
			continue
		}
		feet, ok = collide.Vec{X: (shape.Box.Min.X + shape.Box.Max.X) / 2, Y: shape.Box.Max.Y}, true
		if feet == s.Checkpoint {
			break
		}
	}
	return feet, ok
}
