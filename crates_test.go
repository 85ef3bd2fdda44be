package coyote_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/coyote/coyote/collide"
)

// bodies are those in play that are solid.
func (g *randomGame) bodies() (all []*collide.Body) {
	for i := range g.crates {
		if g.crates[i].Shape != 0 {
			all = append(all, &g.crates[i])
		}
	}
	return append(all, &g.hero.Body)
}

// addCrates reports false if a body starts inside something.
func (g *randomGame) addCrates() bool {
	for range 6 {
		g.addCrate()
	}
	return !overlaps(g.world, &g.hero.Body)
}

// With no platform moving, each body has the room that it had a tick ago.
func TestRandomCratesNeverCrushOrOverlap(t *testing.T) {
	forEachGame(t, false, func(g *randomGame) error {
		if filter := g.dice().filter(); g.dice().oneIn(2) {
			g.hero.Ignore = collide.Filter{Tags: filter.Tags, OneWay: filter.OneWay}
		}
		if !g.addCrates() {
			return nil
		}
		for tick := range ticksPerCase {
			g.in = g.dice().input(g.in)
			g.update(g.world)
			for i, b := range g.bodies() {
				now := *b // another may have moved it since its own move
				now.Pos = foot(first(g.world.Bounds(b.Shape)))
				if s, ok := inside(g.world, &now); ok || b.Stuck {
					return fmt.Errorf("tick %d: body %d is stuck, or inside %+v: %+v", tick, i, s, now)
				}
			}
		}
		return nil
	})
}

func foot(box collide.Rect) collide.Vec { return vec(box.Center().X, box.Max.Y) }

// A wall pushes the hero and some crates over hills that are all floor, under open sky.
func TestRandomPusherNeverCrushesWhereThereIsRoom(t *testing.T) {
	forEachGame(t, false, func(g *randomGame) error {
		d := g.dice()
		side := float64(d.IntN(2)*2 - 1)
		g.world = new(collide.World)
		pusher := must(g.world.Add(mirrored(block(-80, -2000, 16, 4000), side)))
		tuning := g.hero.Tuning()
		tuning.Body.FloorAngle = 45
		must(0, g.hero.SetTuning(tuning))
		g.hero.Respawn(vec(0, -1))
		for from := vec(-100, 0); from.X < 2500; {
			run := d.between(8, 120)
			to := from.Add(vec(run, run*[]float64{0, 1, -1, d.Float64()*2 - 1}[d.IntN(4)]))
			if from.X < 100 {
				to = vec(100, 0)
			}
			must(g.world.Add(mirrored(polygon(from.X, from.Y, to.X, to.Y, to.X, 3000, from.X, 3000), side)))
			from = to
		}
		for i := range d.IntN(3) {
			g.crates[i] = collide.NewBody(vec(side*float64(40+30*i), 0), vec(d.between(6, 24), d.between(6, 24)))
			must(g.world.AddBody(&g.crates[i], 0))
			if g.hero.Shape == 0 {
				must(g.world.AddBody(&g.hero.Body, 0))
			}
		}
		g.world.SetVelocity(pusher, vec(side*d.between(30, 200), 0))
		for tick := range ticksPerCase {
			g.in = d.input(g.in)
			g.update(g.world)
			for i, b := range g.bodies() {
				if b.Stuck {
					return fmt.Errorf("tick %d: body %d of %d is crushed: %+v", tick, i, len(g.bodies()), *b)
				}
			}
		}
		return nil
	})
}

func TestRandomFlagsDoNotFlipWhileNothingMoves(t *testing.T) {
	forEachGame(t, false, func(g *randomGame) error {
		d := g.dice()
		if d.oneIn(2) && !g.addCrates() {
			return nil
		}
		g.in.Move = float64(d.IntN(3) - 1)
		flips := 0
		for tick := range ticksPerCase {
			before, was := g.hero.Body, g.crates
			g.update(g.world)
			still := g.hero.Pos == before.Pos
			for i := range was {
				still = still && was[i].Pos == g.crates[i].Pos
			}
			if now := &g.hero; !still {
				flips = 0
			} else if now.OnFloor != before.OnFloor || now.OnWall != before.OnWall || now.OnCeiling != before.OnCeiling {
				flips++
			}
			if flips > 2 { // coming to rest may change the floor, and then the wall
				return fmt.Errorf("tick %d: %+v became %+v", tick, before, g.hero.Body)
			}
		}
		return nil
	})
}

func TestRandomWrappedWorldGivesTheSameBits(t *testing.T) {
	forEachGame(t, true, func(bare *randomGame) error {
		wrapped := *bare
		wrapped.world = bare.world.Clone()
		for tick := range ticksPerCase {
			bare.meddle()
			wrapped.meddle()
			if bare.update(bare.world) != wrapped.update(struct{ *collide.World }{wrapped.world}) || bare.hero != wrapped.hero || bare.crates != wrapped.crates {
				return fmt.Errorf("tick %d: %+v, and wrapped %+v", tick, bare.hero.Body, wrapped.hero.Body)
			}
		}
		return nil
	})
}

func TestRandomRayAgreesWithFineSampling(t *testing.T) {
	forEachGame(t, false, func(g *randomGame) error {
		d := g.dice()
		from, to, filter := d.vec(room), d.vec(room), d.filter()
		if d.oneIn(3) { // along a seam of the tiles
			from.Y = math.Round(from.Y/16) * 16
			to.Y = from.Y
		}
		// gap is how far a point is from the nearest shape that counts, negative inside it.
		gap := func(p collide.Vec, oneWayToo bool) float64 {
			box, least := collide.Rect{Min: p, Max: p}.Grow(1e-9), math.Inf(1)
			for id, s := range g.world.Query(box.Grow(0.1)) {
				if !hides(filter, id, s) && (oneWayToo || s.Kind == collide.Solid) {
					least = min(least, first(separation(box, s)))
				}
			}
			return least
		}
		hit, ok := g.world.Ray(from, to, filter)
		if !ok {
			hit.Point = to
		} else if gap(hit.Point, true) > 1e-4 {
			return fmt.Errorf("from %v to %v, it stops at nothing: %+v", from, to, hit)
		}
		way := hit.Point.Sub(from)
		aside := vec(-way.Y, way.X).Scale(1e-3 / math.Hypot(way.X, way.Y))
		for at := 0.001; at < 0.999 && way.Dot(way) > 1; at += 0.002 {
			if p := from.Add(way.Scale(at)); gap(p, false) < -1e-4 || gap(p.Add(aside), false) < -9e-4 && gap(p.Sub(aside), false) < -9e-4 {
				return fmt.Errorf("from %v to %v, it passes through %v: %+v", from, to, p, hit)
			}
		}
		return nil
	})
}
