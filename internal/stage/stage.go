// Package stage holds the game rules that the playground and the simulator
// share: hazards and crushers kill, checkpoints are remembered, goals are
// noticed, and springs, ice and crumbling blocks do what they look like.
package stage

import (
	"cmp"
	"slices"
	"time"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/level"
	"github.com/coyote/coyote/playtest"
)

// Stage is one character in one level.
type Stage struct {
	Level *level.Level
	Hero  *coyote.Character
	// Checkpoint is where the hero respawns. It starts as the level's spawn.
	Checkpoint collide.Vec
	// Broken lists the crumbling blocks that are shaking or gone, oldest first.
	Broken []Block
	// Recorder gets every tick. It may be nil.
	Recorder *playtest.Recorder

	tuning coyote.Tuning // the user's own; on ice, the hero has another
	onIce  bool

	atGoal, below bool // as of the last tick, so that each is reported on entry
}

// Events is what happened in one tick.
type Events struct {
	coyote.Events
	// Died means that the hero touched a hazard or was Crushed, and is back at
	// the checkpoint.
	Died bool
	// Goal means that the hero entered a goal.
	Goal bool
	// Checkpoint means that the hero reached a different checkpoint.
	Checkpoint bool
	// FellOut means that the hero dropped out of the bottom of the level. It
	// keeps falling until the caller calls Respawn.
	FellOut bool
	// Sprang means that a spring launched the hero.
	Sprang bool
	// Slipped means that the hero stepped or landed on ice.
	Slipped bool
	// Cracked, Crumbled and Rebuilt mean that a crumbling block began to
	// shake, went, or came back.
	Cracked, Crumbled, Rebuilt bool
	// At is where the move left the hero's feet, before any respawn.
	At collide.Vec
}

// New puts a character at the level's spawn.
func New(lvl *level.Level, tuning coyote.Tuning) (*Stage, error) {
	hero, err := coyote.New(tuning, lvl.Spawn)
	if err != nil {
		return nil, err
	}
	return &Stage{Level: lvl, Hero: hero, Checkpoint: lvl.Spawn, tuning: tuning}, nil
}

// Tuning returns the tuning that the stage was given, whatever is underfoot.
func (s *Stage) Tuning() coyote.Tuning { return s.tuning }

// SetTuning changes the tuning. One that is not valid changes nothing.
func (s *Stage) SetTuning(tuning coyote.Tuning) error {
	if err := tuning.Validate(); err != nil {
		return err
	}
	s.tuning = tuning
	s.grip(s.onIce)
	return nil
}

// AddMoves switches on air jumps, wall slides and wall jumps, which no preset
// has. A move that is already on keeps its value.
func AddMoves(t *coyote.Tuning) {
	t.Jump.AirJumps = cmp.Or(t.Jump.AirJumps, 1)
	t.Wall.SlideSpeed = cmp.Or(t.Wall.SlideSpeed, 3.5*t.Body.Height) // so that it suits a scaled preset
	t.Wall.JumpHeight = cmp.Or(t.Wall.JumpHeight, 0.85*t.Jump.Height)
}

// Step runs one tick.
func (s *Stage) Step(dt time.Duration, in coyote.Input) Events {
	world := s.Level.World
	var events Events
	s.Level.Step(dt)
	events.Crumbled, events.Rebuilt = s.ageBlocks(dt)
	events.Events = s.Recorder.Update(s.Hero, world, dt, in)
	events.At = s.Hero.Pos
	box := s.Hero.Box()

	if events.Crushed || world.Touches(box, level.Hazard) {
		events.Died = true
		s.Respawn()
		return events
	}

	s.feelFloor(&events)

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
	if s.onIce {
		s.grip(false)
	}
}

// Checkpoints lists the spawn and every checkpoint, from left to right.
func (s *Stage) Checkpoints() []collide.Vec {
	all := []collide.Vec{s.Level.Spawn}
	for _, shape := range s.Level.World.Query(s.Level.Bounds) {
		if shape.Tag&level.Checkpoint != 0 {
			all = append(all, foot(shape.Box))
		}
	}
	slices.SortStableFunc(all, func(a, b collide.Vec) int { return cmp.Compare(a.X, b.X) })
	return all
}

func foot(box collide.Rect) collide.Vec {
	return collide.Vec{X: (box.Min.X + box.Max.X) / 2, Y: box.Max.Y}
}

// checkpointIn returns the middle of the bottom edge of a checkpoint that box
// touches. It prefers the current one, so that standing on two changes nothing.
func (s *Stage) checkpointIn(box collide.Rect) (feet collide.Vec, ok bool) {
	for _, shape := range s.Level.World.Query(box) {
		if shape.Tag&level.Checkpoint == 0 {
			continue
		}
		feet, ok = foot(shape.Box), true
		if feet == s.Checkpoint {
			break
		}
	}
	return feet, ok
}
