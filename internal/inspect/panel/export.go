package panel

import (
	"fmt"
	"strings"
	"time"

	"github.com/coyote/coyote/internal/tuning/tunetext"
)

// goSource is Go code for the settings that the game has.
func goSource(s state) string {
	if !s.rulesOnly {
		return string(tunetext.GoSource(s.tuning))
	}
	var b strings.Builder
	for _, f := range fields {
		if !s.has(f) {
			continue
		}
		switch v := f.Value(s.tuning).(type) {
		case time.Duration:
			unit, name := time.Millisecond, "Millisecond"
			if v%unit != 0 {
				unit, name = time.Nanosecond, "Nanosecond"
			}
			fmt.Fprintf(&b, "rules.%s = %d * time.%s\n", ruleNames[f.Key], int64(v/unit), name)
		default:
			fmt.Fprintf(&b, "rules.%s = %v\n", ruleNames[f.Key], v)
		}
	}
	return b.String()
}
