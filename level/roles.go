package level

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/coyote/coyote/internal/maps/editor"
)

// A role is what something in a map is taken as. Of two, the later one wins:
// a solid tile that is also marked one-way is one-way.
type role uint8

const (
	asNothing role = iota
	asSolid
	asOneWay
	asHazard
	roles
)

func (r role) String() string { return [...]string{"none", "solid", "one_way", "hazard"}[r] }

// A mark is one thing that a designer wrote: a name, a class or a true property.
type mark struct {
	on, as string // "layer", "group", "tile", "value", "object" or "shape"; "name", "class" or "property"
	text   string
	key    string // text without case or punctuation
}

func (m mark) String() string {
	if m == ownShapes {
		return "tile collision shapes"
	}
	return fmt.Sprintf("%s %s %q", m.on, m.as, m.text)
}

func (m mark) onLayer() bool { return m.on == "layer" || m.on == "group" }

// keyOf leaves a name with no letter or digit, such as an emoji, as it is.
func keyOf(text string) string {
	return cmp.Or(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text), text)
}

// appendMarks adds the marks of a label.
func appendMarks(marks []mark, on string, l editor.Label) []mark {
	marks = slices.Clip(marks)
	add := func(as, text string) {
		if text != "" {
			marks = append(marks, mark{on, as, text, keyOf(text)})
		}
	}
	add("name", l.Name)
	add("class", l.Class)
	if len(l.Properties) == 0 {
		return marks
	}
	for _, name := range slices.Sorted(maps.Keys(l.Properties)) {
		if isTrue(l.Properties[name]) {
			add("property", name)
		}
		// Before editors had classes, designers made do with type = "spike".
		if text, ok := l.Properties[name].(string); ok && slices.Contains([]string{"type", "class", "kind"}, keyOf(name)) {
			add("class", text)
		}
	}
	return marks
}

func isTrue(value any) bool {
	switch v := value.(type) {
	case bool:
		return v
	case float64:
		return v != 0
	case string:
		return !slices.Contains([]string{"", "false", "no", "none", "0"}, keyOf(v))
	}
	return false
}

func layerMarks(l *editor.Layer) []mark {
	marks := appendMarks(nil, "layer", l.Label)
	for _, group := range slices.Backward(l.Groups) {
		marks = appendMarks(marks, "group", group)
	}
	return marks
}

// The conventions, matched against keys.
var (
	solidWord    = regexp.MustCompile(`^(collision|collider|solid|wall)s?$|^collides$|^collidable$`)
	groundWord   = regexp.MustCompile(`^(ground|terrain|platforms?)$`)
	mainWord     = regexp.MustCompile(`^(main|level)$`) // a group of that name holds the art and the coins too
	oneWayWord   = regexp.MustCompile(`oneway|^unisolid$`)
	hazardWord   = regexp.MustCompile(`hazard|spike|lava|(^|[^s])kill|death|danger|lethal|damage$|^damage(s|zone|area)`)
	harmlessWord = regexp.MustCompile(`killable|(sound|sfx|anim|animation)$`)
	passableWord = regexp.MustCompile(`ladder|^water|water\d*$|background|^bg$`)

	// The surer name comes first.
	spawnWords = []*regexp.Regexp{
		regexp.MustCompile(`^(player|playerstart|playerspawn|hero|spawnpoint)$`),
		regexp.MustCompile(`^(spawn|start)$`),
	}
)

// A source is one way of marking solids. A map uses the first that finds any.
type source func(mark) bool

// ownShapes stands in the marks of a tile that has collision shapes.
var ownShapes = mark{on: "tile", as: "shapes"}

var sources = []source{
	func(m mark) bool { return m.onLayer() && solidWord.MatchString(m.key) },
	func(m mark) bool {
		return !m.onLayer() && m.on != "object" && m.as != "name" && solidWord.MatchString(m.key)
	},
	func(m mark) bool {
		return m.as == "name" && (m.onLayer() && groundWord.MatchString(m.key) || m.on == "layer" && mainWord.MatchString(m.key))
	},
	func(m mark) bool { return m == ownShapes },
	solidObject,
}

// solidObject joins every source after the first: one solid crate says nothing
// of how the ground is marked.
func solidObject(m mark) bool {
	return m.on == "object" && m.as != "name" && solidWord.MatchString(m.key)
}

// A judge gives roles: by the names in the options, or else by convention.
type judge struct {
	named [roles][]string // as keys
	solid source
	known map[mark]role // regular expressions are slow, and marks repeat

	layers map[int]verdict
}

// A verdict is a role and the mark that gave it.
type verdict struct {
	role role
	why  mark
}

func newJudge(o Options, solid source) *judge {
	j := &judge{solid: solid, known: map[mark]role{}, layers: map[int]verdict{}}
	for r, names := range o.names() {
		for _, name := range names {
			j.named[r] = append(j.named[r], keyOf(name))
		}
	}
	return j
}

func (j *judge) namedAs(m mark) role {
	for r := asHazard; r > asNothing; r-- {
		if m != ownShapes && slices.Contains(j.named[r], m.key) {
			return r
		}
	}
	return asNothing
}

func (j *judge) roleOf(m mark) role {
	if r := j.namedAs(m); r != asNothing {
		return r
	}
	// An object's name is for the game to find it by, and says nothing of its kind.
	switch kind := m.onLayer() || m.as != "name"; {
	case kind && j.named[asHazard] == nil && hazardWord.MatchString(m.key) && !harmlessWord.MatchString(m.key):
		return asHazard
	case kind && j.named[asOneWay] == nil && oneWayWord.MatchString(m.key):
		return asOneWay
	case j.named[asOneWay] == nil && m.key == "platform" && m.as == "class" && !m.onLayer():
		return asOneWay // whereas a layer of that name is usually the ground
	case j.named[asSolid] == nil && j.solid(m):
		return asSolid
	}
	return asNothing
}

// decide returns the role of something with these marks, and the mark that gave it.
func (j *judge) decide(marks []mark) (best role, why mark) {
	for _, m := range marks {
		r, ok := j.known[m]
		if !ok {
			r = j.roleOf(m)
			j.known[m] = r
		}
		if r > best {
			best, why = r, m
		}
	}
	return best, why
}

// decideLayer is decide for the marks of a layer, innermost first. Once a layer
// is named outright, a group around it called "Lava cave" no longer has a say.
func (j *judge) decideLayer(layer int, marks []mark) verdict {
	v, ok := j.layers[layer]
	if !ok {
		if i := slices.IndexFunc(marks, func(m mark) bool { return j.namedAs(m) != asNothing }); i >= 0 {
			outer := slices.DeleteFunc(slices.Clone(marks[i:]), func(m mark) bool { return m.on == "group" && j.namedAs(m) == asNothing })
			marks = slices.Concat(marks[:i], outer)
		}
		v.role, v.why = j.decide(marks)
		j.layers[layer] = v
	}
	return v
}
