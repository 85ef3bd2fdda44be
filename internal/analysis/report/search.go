package report

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/coyote/coyote/internal/analysis/recording"
)

// extensions are those of the files that a search of a folder opens.
var extensions = []string{recording.Extension, ".csv", ".tsv", ".txt", ".log"}

// LinkFile is what `coyote playtest` keeps in a folder besides the runs.
const LinkFile = ".coyote-playtest.json"

// search collects the files to read, each once.
type search struct {
	all     []string
	inputs  []input
	skipped []string
	faults  []error // of what was found in a folder and cannot be read
	size    int64
	seen    map[string]bool
}

type input struct {
	path    string
	named   bool // by the user, and not found in a folder
	regular bool // unlike a pipe, it can be read twice
}

func (s *search) add(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return fmt.Errorf("cannot read %s: %w; name a recording, a press log or a folder of them", path, errors.Unwrap(err))
	}
	if !info.IsDir() {
		s.all = append(s.all, path)
		s.keep(input{path: path, named: true}, info)
		return nil
	}
	// The separator makes the walk enter a folder that is named through a link.
	return filepath.WalkDir(path+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			s.faults = append(s.faults, err)
		}
		if entry == nil || entry.IsDir() {
			return nil
		}
		s.all = append(s.all, path)
		info, err := os.Stat(path)
		if err == nil && info.Mode().IsRegular() && slices.Contains(extensions, strings.ToLower(filepath.Ext(path))) {
			s.keep(input{path: path}, info)
		} else if entry.Name() != LinkFile {
			s.skipped = append(s.skipped, path)
		}
		return nil
	})
}

func (s *search) keep(in input, info fs.FileInfo) {
	in.regular = info.Mode().IsRegular()
	key := in.path
	if absolute, err := filepath.Abs(key); err == nil {
		key = absolute
	}
	if target, err := filepath.EvalSymlinks(key); err == nil {
		key = target
	}
	if s.seen == nil {
		s.seen = map[string]bool{}
	}
	if !s.seen[key] {
		s.seen[key], s.inputs, s.size = true, append(s.inputs, in), s.size+info.Size()
	}
}
