package panel

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/coyote/coyote/internal/tunetext"
	"github.com/coyote/coyote/tunefile"
)

func (h *Hub) save(s state) error {
	if h.file == "" {
		return errors.New("the game named no tuning file; download the tuning instead")
	}
	return tunetext.Update(h.file, func(text []byte) ([]byte, error) {
		if len(bytes.TrimSpace(text)) == 0 {
			return tunefile.Format(s.tuning), nil
		}
		old, err := tunefile.Options{TileSize: 16 * h.scale}.Parse(h.file, text)
		if err != nil {
			return nil, err
		}
		// Settings that the game does not have are not ours to change.
		t, err := s.editsTo(s.tuning).over(old)
		if err != nil {
			return nil, err
		}
		return tunetext.Rewrite(h.file, text, t, h.scale)
	})
}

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
