package naming

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/coyote/coyote/internal/files/tomlscan"
	"github.com/coyote/coyote/internal/maps/editor"
	"github.com/coyote/coyote/internal/spelling"
)

// LegendFile is the name that a legend is found by.
const LegendFile = "legend.toml"

const (
	legendVersion  = 1
	maxLegendBytes = 1 << 20
	maxLines       = 5000    // that give a meaning
	maxEntries     = 200_000 // once ranges of tiles are counted out
)

var sections = []string{"layer", "class", "name", "property", "value", "tile"}

// Legend says what names mean.
type Legend struct {
	Name    string // of its file
	lines   []*line
	entries map[entry]*line
}

// A line is what a legend says of one name.
type line struct {
	Meaning
	section, text string
	number        int            // in the file
	set           map[string]int // the number of the line that gave each setting
}

func (l *line) entry() entry { return entryFor(l.section, l.text) }

// find returns the line for a mark, or nil. The line for "coin" also holds for "coin 2".
func (l *Legend) find(m mark) *line {
	if l == nil {
		return nil
	}
	e := m.entry()
	if found := l.entries[e]; found != nil || !m.isPlain() {
		return found
	}
	return l.entries[entry{e.section, strings.TrimRight(e.key, "0123456789")}]
}

// FindLegend returns the path of the legend that holds for a map, or "" if there is none.
func FindLegend(fsys fs.FS, mapName string) string {
	return editor.Nearest(fsys, mapName, func(name string) bool { return strings.EqualFold(name, LegendFile) })
}

// ParseLegend reads the legend called name.
func ParseLegend(name string, text []byte) (*Legend, error) {
	if len(text) > maxLegendBytes {
		return nil, fmt.Errorf("%s: larger than 1 MiB, so not a legend; `coyote level MAP --init` writes one", name)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w; save it as UTF-8", name, err)
	}
	l := &Legend{Name: name, entries: map[entry]*line{}}
	var header []string
	number, counted := 1, 0
	for words := range tomlscan.Statements(text) {
		from, to := words[0].From, words[len(words)-1].To
		number, counted = number+bytes.Count(text[counted:from], []byte("\n")), from
		// Each is read by itself, so that a section may be opened twice.
		var table map[string]any
		if err = toml.Unmarshal(text[from:to], &table); err != nil {
			err = fmt.Errorf(`%.60q is not TOML (%s); write lines such as layer.Ground = "solid", with quotes round a name that has spaces`,
				text[from:to], strings.TrimPrefix(err.Error(), "toml: "))
		} else if text[from] == '[' {
			header = tomlscan.Key(strings.Trim(string(text[from:to]), "[]"))
		} else {
			err = l.add(header, table, number)
		}
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, number, err)
		}
	}
	return l, nil
}

// add takes in a value, whose key has these parts.
func (l *Legend) add(key []string, value any, number int) error {
	if table, ok := value.(map[string]any); ok {
		for _, name := range slices.Sorted(maps.Keys(table)) {
			if err := l.add(append(slices.Clip(key), name), table[name], number); err != nil {
				return err
			}
		}
		return nil
	}
	if len(key) == 1 && Key(key[0]) == "version" {
		if fmt.Sprint(value) != strconv.Itoa(legendVersion) {
			return fmt.Errorf("version is %.20v, and the newest known is %d; write that, or update Coyote", value, legendVersion)
		}
		return nil
	}
	section, known := sectionCalled(key[0])
	switch {
	case len(key) == 1:
		return fmt.Errorf(`%.60q does not say what it is the name of; start with one of %s, as in class.Coin = "collectible"`, key[0], strings.Join(sections, ", "))
	case !known:
		return fmt.Errorf("there is no section %.60q; the nearest is %s, of %s", key[0], section, strings.Join(sections, ", "))
	case len(key) == 2:
		key = append(key, "is")
	}
	if _, again := sectionCalled(key[1]); again && !slices.Contains(settingNames, Key(key[2])) {
		return fmt.Errorf("%.60s.%.60s stands under the heading [%s]; move it above the first heading", key[1], key[2], key[0])
	}
	if len(key) > 3 {
		return fmt.Errorf("%.80q has too many parts; put quotes round a name that has a dot", strings.Join(key, "."))
	}
	line, err := l.lineFor(section, key[1], number)
	if err != nil {
		return err
	}
	return line.setOnce(Key(key[2]), value, number)
}

// sectionCalled takes a plural too. For a name that is not known, it returns the nearest.
func sectionCalled(name string) (section string, known bool) {
	section = spelling.Nearest(Key(name), sections)
	return section, slices.Contains([]string{section, section + "s", section + "es", strings.TrimSuffix(section, "y") + "ies"}, Key(name))
}

// lineFor returns the line for a name, which it starts if need be.
func (l *Legend) lineFor(section, text string, number int) (*line, error) {
	fresh := &line{section: section, text: text, number: number, set: map[string]int{}}
	entries, err := fresh.entries()
	if err != nil {
		return nil, err
	}
	for _, e := range entries {
		if old := l.entries[e]; old != nil && old.entry() == fresh.entry() {
			return old, nil
		} else if old != nil {
			return nil, fmt.Errorf("%.60q is also in line %d; name each tile once", e.key, old.number)
		}
		l.entries[e] = fresh
	}
	if l.lines = append(l.lines, fresh); len(l.lines) > maxLines || len(l.entries) > maxEntries {
		return nil, fmt.Errorf("more than %d names or %d tiles; give tiles a class in the editor, and name that", maxLines, maxEntries)
	}
	return fresh, nil
}

// entries lists what the line is about: one name, or each tile of a range.
func (l *line) entries() (all []entry, err error) {
	if l.section != "tile" || l.entry() == ownShapes.entry() {
		return []entry{l.entry()}, nil
	}
	colon := strings.LastIndex(l.text, ":")
	from, to, isRange := strings.Cut(l.text[colon+1:], "-")
	if !isRange {
		to = from
	}
	first, firstErr := strconv.Atoi(strings.TrimSpace(from))
	last, lastErr := strconv.Atoi(strings.TrimSpace(to))
	if colon < 1 || errors.Join(firstErr, lastErr) != nil || last < first || last-first > maxEntries {
		return nil, fmt.Errorf(`%.60q is not a tile; give its tileset and the number that the editor shows, as in tile."terrain:12" or tile."terrain:12-15"`, l.text)
	}
	for n := range last - first + 1 {
		all = append(all, entryFor("tile", l.text[:colon+1]+strconv.Itoa(first+n)))
	}
	return all, nil
}
