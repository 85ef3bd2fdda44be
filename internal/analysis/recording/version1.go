package recording

import (
	"math"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/collide"
)

// version1 works out how each tick of such a recording began. The file says only
// that the game changed the character, so a copy is run in an empty world.
type version1 struct {
	hero  coyote.Character
	empty collide.World
}

// upgrade takes a tick whose To is still that of the tick before.
func (v *version1) upgrade(t *Tick) {
	const nudge = 8 // px; the furthest that a game moves a character without it being a respawn
	t.Respawned = t.Respawned && max(math.Abs(t.From.X-t.To.X), math.Abs(t.From.Y-t.To.Y)) > nudge
	if t.Hero != nil {
		v.hero = *t.Hero
	} else if !v.hero.TickStart().Frozen {
		return
	}
	v.hero.Update(&v.empty, t.Dt, coyote.Input{})
	start := v.hero.TickStart()
	t.Frozen, t.Launched, t.Respawned = start.Frozen, start.Launched, t.Respawned || start.Respawned
}
