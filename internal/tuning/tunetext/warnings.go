package tunetext

import (
	"fmt"
	"time"

	"github.com/coyote/coyote"
)

// Warnings lists the windows that are long enough for players to notice.
func Warnings(t coyote.Tuning) (warnings []string) {
	for _, w := range []struct {
		key     string
		length  time.Duration
		symptom string
	}{
		{"jump.coyote", t.Jump.Coyote, "players will see the character jump off thin air"},
		{"jump.buffer", t.Jump.Buffer, "old presses will cause jumps that players no longer want"},
		{"wall.coyote", t.Wall.Coyote, "players will see the character kick off thin air"},
	} {
		switch {
		case w.length > 200*time.Millisecond:
			warnings = append(warnings, fmt.Sprintf("%s is %v, which feels like cheating: %s. Use 150ms or less.", w.key, w.length, w.symptom))
		case w.length > 150*time.Millisecond:
			warnings = append(warnings, fmt.Sprintf("%s is %v. Above 150ms, it starts to feel like cheating.", w.key, w.length))
		}
	}
	return warnings
}
