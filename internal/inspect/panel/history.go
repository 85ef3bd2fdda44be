package panel

import (
	"sync"
	"time"

	"github.com/coyote/coyote/internal/analysis/press"
)

// maxVerdicts is how many presses are kept for a viewer that arrives late.
const maxVerdicts = 256

// history judges presses on the viewers' time, so that the game pays nothing for it.
type history struct {
	mu         sync.Mutex
	judged     int64         // frames read so far
	last       time.Duration // of the last of them
	classifier press.Classifier
	verdicts   []verdict
}

type verdict struct {
	Time float64 `json:"time"` // ms, of the frame that holds the press
	Tone string  `json:"tone"` // a colour of the page
	Text string  `json:"text"`

	settled int64 // the frame that decided it
}

// since returns the verdicts reached from frame cursor on, and the number of
// frames that they cover.
func (h *history) since(r *ring, cursor int64) (verdicts []verdict, end int64) {
	h.mu.Lock()
	defer h.mu.Unlock()

	end = r.count.Load()
	first, frames := r.read(h.judged, end)
	if first > h.judged {
		h.classifier, h.verdicts = press.Classifier{}, nil // frames were lost: say nothing rather than guess
	}
	h.judged = end
	for i, f := range frames {
		h.keep(h.classifier.Add(f.tick(h.last)), first+int64(i))
		h.last = f.time
	}

	verdicts = []verdict{}
	for _, v := range h.verdicts {
		if v.settled >= cursor {
			verdicts = append(verdicts, v)
		}
	}
	return verdicts, end
}

func (h *history) keep(verdicts []press.Verdict, settled int64) {
	for _, v := range verdicts {
		h.verdicts = append(h.verdicts, verdict{millis(v.Time), tone(v), v.String(), settled})
	}
	h.verdicts = h.verdicts[max(0, len(h.verdicts)-maxVerdicts):]
}

// tone gives a saved press the colour of the window that saved it.
func tone(v press.Verdict) string {
	switch {
	case v.Missed():
		return "coral"
	case !v.Near():
		return "mint"
	case v.Timing == press.Late:
		return "gold"
	default:
		return "azure"
	}
}

func millis(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
