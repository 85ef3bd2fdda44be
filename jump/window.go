package jump

import "time"

// slack forgives a rounded dt: six ticks of 16,666,667 ns still fit in 100 ms.
const slack = time.Microsecond

func within(age, limit time.Duration) bool { return age-slack <= max(limit, 0) }

// A window counts up from the moment it opens. Counting down would make a
// length of zero look like a closed window, and stop every jump.
type window struct {
	age  time.Duration
	open bool
}

// pass ages an open window and reports whether that closed it.
func (w *window) pass(dt, limit time.Duration) (closed bool) {
	if !w.open {
		return false
	}
	w.age += dt
	if within(w.age, limit) {
		return false
	}
	*w = window{}
	return true
}

func (w *window) left(limit time.Duration) time.Duration {
	if !w.open {
		return 0
	}
	return max(limit-w.age, 0)
}

// A footing is something to jump from: the ground or a wall. Its window is
// open while it is touched and for a grace period after.
type footing struct {
	window
	doubt window // open from take-off for as long as the flag may be lingering
}

// sense takes this tick's flag and reports whether it is believed.
func (f *footing) sense(touching bool, dt, grace, linger time.Duration) bool {
	if !touching {
		f.doubt = window{}
		f.pass(dt, grace)
		return false
	}
	// A flag that outlasts the doubt is real: a flush ceiling stopped the jump.
	if f.doubt.pass(dt, linger); f.doubt.open {
		return false
	}
	f.window = window{open: true}
	return true
}

// leave spends the window. If this is the footing that was pushed off,
// its flag is doubted from here on.
func (f *footing) leave(pushedOff bool) {
	f.window = window{}
	if pushedOff {
		f.doubt = window{open: true}
	}
}
