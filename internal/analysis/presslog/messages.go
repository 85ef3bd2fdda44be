package presslog

import (
	"slices"
	"strings"
)

// skip reports whether a line is no row at all, rather than a faulty one.
func (r *reader) skip(cells []string, line int) bool {
	if blank(cells) {
		return true
	}
	if h := newHeader(cells, r.header.line, r.header.separator); len(h.missing()) == 0 && h.twice == "" {
		r.header, r.headed = h, true
		return true
	}
	cut := r.text.partial && line == r.header.line+r.text.lines()
	// A lone number is something that the game printed, unless the file stops in it.
	if (len(cells) > 1 || cut) && r.resemblesRow(cells) {
		return false
	}
	if r.strays++; r.strays == 1 {
		r.firstStray = line
	}
	return true
}

func (r *reader) resemblesRow(cells []string) bool {
	if at := r.header.at[seconds]; at < len(cells) {
		if _, ok := parseNumber(cells[at]); ok {
			return !slices.ContainsFunc(cells[:at], opensList)
		}
		// A message may hold a 0 or a 1, as a printed vector or array does.
		labelled := strings.Contains(cells[at], ": ") || strings.Contains(cells[at], "=")
		if len(cells) < r.header.width || labelled {
			return false
		}
	}
	return !slices.ContainsFunc(cells, opensList) && slices.ContainsFunc(r.header.at[onFloor:], func(at int) bool {
		if at < 0 || at >= len(cells) {
			return false
		}
		_, ok := parseFlag(cells[at])
		return ok
	})
}

// opensList reports whether a cell leaves a bracket open, as the first of "[0, 1]" does.
func opensList(cell string) bool {
	return strings.LastIndexAny(cell, "[({") > strings.LastIndexAny(cell, "])}")
}
