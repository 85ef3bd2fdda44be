package collide

import "time"

// A motion is the state of a moving platform.
type motion struct {
	at       Vec // how far it is from where it was added
	moved    Vec // how far the last Step took it
	velocity Vec // px/s
}

// SetVelocity makes a shape or a whole grid a moving platform, in px/s.
// It moves on each [World.Step], through other shapes, and it carries,
// pushes and crushes bodies. An ID that is not in the world is ignored.
func (w *World) SetVelocity(id ID, velocity Vec) {
	it := w.find(id)
	if it == nil {
		return
	}
	if !it.moves {
		w.change(edit{kind: toggleMoves, item: it})
	}
	if it.velocity = velocity; !velocity.inRange() {
		it.velocity = velocity.tamed()
	}
}

// Velocity returns what [World.SetVelocity] last set, or zero.
func (w *World) Velocity(id ID) Vec {
	if it := w.find(id); it != nil {
		return it.velocity
	}
	return Vec{}
}

// Bounds returns the box around a shape or a grid where it is now,
// and false if it is not in the world.
func (w *World) Bounds(id ID) (Rect, bool) {
	it := w.find(id)
	if it == nil {
		return Rect{}, false
	}
	return it.bounds().Add(it.at), true
}

// Step moves the moving platforms on by dt. Call it once a tick, before moving
// the bodies. A world with no moving platforms need not be stepped.
func (w *World) Step(dt time.Duration) {
	w.steps, w.lastStep = w.steps+1, dt
	t := seconds(dt)
	for _, it := range w.movers {
		it.advance(t)
		it.locate()
		w.bins.update(it)
	}
}

func (m *motion) advance(seconds float64) {
	at := m.at.Add(m.velocity.Scale(seconds))
	if !at.inRange() {
		at = at.tamed()
	}
	m.at, m.moved = at, at.Sub(m.at)
}

func (m motion) after(dt time.Duration) motion {
	m.advance(seconds(dt))
	return m
}

func (w *World) setMotion(it *item, m motion) {
	it.motion = m
	it.locate()
	w.bins.update(it)
}

func (it *item) locate() { it.reach = it.bounds().Add(it.at).swept(it.moved.Scale(-1)).grow(skin) }

func seconds(dt time.Duration) float64 { return float64(max(dt, 0)) / 1e9 }
