package tunetext

import (
	"fmt"
	"go/format"
	"strconv"
	"strings"
	"time"

	"github.com/coyote/coyote"
)

// TOML is a whole tuning file, with each setting explained.
func TOML(t coyote.Tuning) []byte { return TOMLOf(t, everyField) }

func everyField(coyote.Field) bool { return true }

// TOMLOf is [TOML] with only the settings that has accepts.
func TOMLOf(t coyote.Tuning, has func(coyote.Field) bool) []byte {
	text := fmt.Appendf(nil, "# A Coyote tuning. Lengths are pixels; the recommended ranges suit 16 px tiles.\nversion = %d\n", version)
	for _, s := range sections(has) {
		text = fmt.Appendf(text, "\n[%s]\n", s.name)
		for _, f := range s.fields {
			text = fmt.Appendf(text, "# %s", f.Help)
			if _, isSwitch := f.Value(t).(bool); !isSwitch {
				text = fmt.Appendf(text, " Recommended: %s.", Range(f.Low, f.High, f.Unit))
			}
			text = fmt.Appendf(text, "\n%s = %s\n", strings.TrimPrefix(f.Key, s.name+"."), Literal(f.Value(t)))
		}
	}
	return text
}

// Range is a range in words, such as "80 to 150 ms".
func Range(low, high float64, unit string) string {
	if unit != "" && unit != "°" {
		unit = " " + unit
	}
	return number(low) + " to " + number(high) + unit
}

// Literal is the value of a field as TOML.
func Literal(value any) string {
	switch v := value.(type) {
	case time.Duration:
		return `"` + number(float64(v)/1e6) + `ms"`
	case float64:
		return number(v)
	default:
		return fmt.Sprint(v)
	}
}

func number(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

// GoSource is a declaration of the tuning, to paste into a game.
func GoSource(t coyote.Tuning) []byte {
	text := []byte("var tuning = coyote.Tuning{\n")
	for _, s := range sections(everyField) {
		text = fmt.Appendf(text, "%s: coyote.%[1]sTuning{\n", goName(s.name))
		for _, f := range s.fields {
			text = fmt.Appendf(text, "%s: %s,\n", goName(strings.TrimPrefix(f.Key, s.name+".")), goLiteral(f.Value(t)))
		}
		text = append(text, "},\n"...)
	}
	text, err := format.Source(append(text, "}\n"...))
	if err != nil {
		panic(err) // the text is ours, and holds nothing of the user's but numbers
	}
	return text
}

// goName turns min_height into MinHeight.
func goName(key string) (name string) {
	for word := range strings.SplitSeq(key, "_") {
		name += strings.ToUpper(word[:1]) + word[1:]
	}
	return name
}

func goLiteral(value any) string {
	switch d, ok := value.(time.Duration); {
	case !ok:
		return Literal(value)
	case d == 0:
		return "0"
	case d%time.Millisecond == 0:
		return fmt.Sprintf("%d * time.Millisecond", d.Milliseconds())
	default:
		return fmt.Sprintf("%d * time.Nanosecond", d.Nanoseconds())
	}
}

type section struct {
	name   string
	fields []coyote.Field
}

func sections(has func(coyote.Field) bool) (all []section) {
	for _, f := range coyote.Fields() {
		if !has(f) {
			continue
		}
		if name, _, _ := strings.Cut(f.Key, "."); len(all) == 0 || all[len(all)-1].name != name {
			all = append(all, section{name: name})
		}
		last := &all[len(all)-1]
		last.fields = append(last.fields, f)
	}
	return all
}
