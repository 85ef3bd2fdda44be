package naming

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/internal/spelling"
)

// ignore is the meaning with no roles: it takes the place of a guess, and adds nothing.
const ignore = "ignore"

// settingNames are the keys that a line of a legend may have.
var settingNames = []string{"is", "tag", "slope", "speed", "height", "wait", "loop", "travel", "still"}

const farthest = 100_000 // px, or px/s: the most that a setting may be

func (l *line) setOnce(name string, value any, number int) error {
	if !slices.Contains(settingNames, name) {
		return fmt.Errorf("there is no setting %.60q; the nearest is %s, of %s", name, spelling.Nearest(name, settingNames), strings.Join(settingNames, ", "))
	}
	if first, ok := l.set[name]; ok {
		return fmt.Errorf("%s.%.60q is also set on line %d; keep one of the two", l.section, l.text, first)
	}
	l.set[name] = number
	if name == "is" {
		return l.setRoles(value)
	}
	if remedy := l.setNumbers(name, value); remedy != "" {
		return fmt.Errorf("%s is %.60s; use %s", name, fmt.Sprint(value), remedy)
	}
	return nil
}

func listOf(value any) []any {
	if list, ok := value.([]any); ok {
		return list
	}
	return []any{value}
}

func (m *Meaning) setRoles(value any) error {
	choices := append(roleNames[:], ignore)
	for _, item := range listOf(value) {
		name := fmt.Sprint(item)
		i := slices.IndexFunc(choices, func(choice string) bool { return Key(choice) == Key(name) })
		if i < 0 {
			nearest := spelling.Nearest(strings.ToLower(name), choices)
			if t := singular(vocabulary, Key(name)); t.role != 0 { // a "coin" is a collectible
				nearest = t.role.names()[0]
			} else if spelling.Distance(strings.ToLower(name), nearest) > len(nearest)/3 {
				return fmt.Errorf("there is no meaning %.60q; use one of %s, or { tag = 16 } for a sensor of your game's own", name, strings.Join(choices, ", "))
			}
			return fmt.Errorf("there is no meaning %.60q; the nearest is %q, of %s", name, nearest, strings.Join(choices, ", "))
		}
		if choices[i] != ignore {
			m.Roles |= 1 << i
		}
	}
	return nil
}

// setNumbers returns what would have been right, or "" if the value is.
func (m *Meaning) setNumbers(name string, value any) (remedy string) {
	n := numbersOf(value)
	within := func(count int, least, most float64) bool {
		return (len(n) == count || count == 0 && len(n) > 0) && slices.Min(n) >= least && slices.Max(n) <= most
	}
	switch name {
	case "tag":
		if !within(0, 16, 31) || slices.ContainsFunc(n, func(bit float64) bool { return bit != math.Trunc(bit) }) {
			return "a bit from 16 to 31, or a list of them: 16 is the tag 1 << 16"
		}
		for _, bit := range n {
			m.Tag |= 1 << int(bit)
		}
	case "slope":
		if !within(2, 0, 1) || n[0]+n[1] == 0 {
			return "the floor's height at the left and at the right, from 0 to 1 of the tile, such as [0, 0.5]"
		}
		m.Slope = (*[2]float64)(n)
	case "speed":
		if !within(1, -farthest, farthest) || n[0] == 0 {
			return "px/s, other than 0 and up to 100000, such as 48; a conveyor's is below 0 for the left"
		}
		m.Speed = n[0]
	case "height":
		if !within(1, 1, farthest) {
			return "1 to 100000 px"
		}
		m.Height = n[0]
	case "travel":
		if !within(2, -farthest, farthest) || n[0] == 0 && n[1] == 0 {
			return "how far it goes right and down, in px, such as [64, 0]"
		}
		m.Travel, m.Roles = collide.Vec{X: n[0], Y: n[1]}, m.Roles|Moving
	case "loop":
		loop, ok := value.(bool)
		if m.Loop = &loop; !ok {
			return "true to go round, or false to return the same way"
		}
	case "still":
		var ok bool
		if m.Still, ok = value.(bool); !ok {
			return "true, for a thing that has a path and must not follow it"
		}
	case "wait":
		for _, item := range listOf(value) {
			wait, err := time.ParseDuration(strings.ToLower(strings.ReplaceAll(fmt.Sprint(item), " ", "")))
			if m.Waits = append(m.Waits, wait); err != nil || wait < 0 || wait > time.Hour {
				return `a time up to an hour, such as "500ms", or a list with one for each point`
			}
		}
	}
	return ""
}

// numbersOf reads a number or a list of them, and returns nil for anything else.
func numbersOf(value any) (numbers []float64) {
	for _, item := range listOf(value) {
		switch n := item.(type) {
		case int64:
			numbers = append(numbers, float64(n))
		case float64:
			numbers = append(numbers, n)
		default:
			return nil
		}
	}
	return numbers
}
