package report

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/coyote/coyote/internal/presslog"
	"github.com/coyote/coyote/internal/recording"
)

// Options are the choices in making a report.
type Options struct {
	Share  float64 // of late and of early presses to cover: above 0, up to 1
	Levels bool    // keep the levels of recordings

	// Progress, if not nil, is told the size of the files. What it returns is
	// written every byte as it is read, from several goroutines.
	Progress func(size int64) io.Writer
}

// extensions are those of the files that a search of a folder opens.
var extensions = []string{recording.Extension, ".csv", ".tsv", ".txt", ".log"}

// Read reports on recordings, press logs and the folders that hold them.
func Read(paths []string, options Options) (*Report, error) {
	var found search
	for _, path := range paths {
		if err := found.add(path); err != nil {
			return nil, err
		}
	}
	progress := io.Discard
	if options.Progress != nil {
		progress = options.Progress(found.size)
	}

	runs, errs := make([]*run, len(found.inputs)), make([]error, len(found.inputs))
	var readers errgroup.Group
	readers.SetLimit(runtime.GOMAXPROCS(0))
	for i, in := range found.inputs {
		readers.Go(func() error {
			runs[i], errs[i] = readFile(in, options.Levels, progress)
			return nil
		})
	}
	_ = readers.Wait() // the errors are in errs, in the order of the files

	for i, in := range found.inputs {
		if !in.named && errors.Is(errs[i], presslog.ErrNotLog) {
			found.skipped, errs[i] = append(found.skipped, in.path), nil
		}
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	if runs = slices.DeleteFunc(runs, func(r *run) bool { return r == nil }); len(runs) == 0 {
		return nil, fmt.Errorf("found no recording or press log in %s; the files searched end in %s",
			strings.Join(paths, ", "), strings.Join(extensions, ", "))
	}

	r := &Report{Share: options.Share, Inputs: found.all}
	r.gather(runs)
	if len(found.skipped) > 0 {
		r.Warnings = append(r.Warnings, "skipped what is not a recording or a press log: "+someOf(found.skipped))
	}
	r.advise(runs)
	r.explain(runs)
	return r, nil
}

func someOf(names []string) string {
	const most = 10
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}

// search collects the files to read, each once.
type search struct {
	all     []string
	inputs  []input
	skipped []string
	size    int64
	seen    map[string]bool
}

type input struct {
	path  string
	named bool // by the user, and not found in a folder
}

func (s *search) add(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return fmt.Errorf("cannot read %s: %w; name a recording, a press log or a folder of them", path, errors.Unwrap(err))
	}
	if !info.IsDir() {
		s.all = append(s.all, path)
		s.keep(input{path, true}, info)
		return nil
	}
	// The separator makes the walk enter a folder that is named through a link.
	return filepath.WalkDir(path+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		s.all = append(s.all, path)
		info, err := os.Stat(path)
		if err == nil && info.Mode().IsRegular() && slices.Contains(extensions, strings.ToLower(filepath.Ext(path))) {
			s.keep(input{path, false}, info)
		} else {
			s.skipped = append(s.skipped, path)
		}
		return nil
	})
}

func (s *search) keep(in input, info fs.FileInfo) {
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

func readFile(in input, levels bool, progress io.Writer) (*run, error) {
	path := in.path
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()

	source := bufio.NewReaderSize(io.TeeReader(file, progress), 64<<10)
	start, _ := source.Peek(len(recording.Magic)) // an error comes again on the next read
	r := &run{File: File{Name: path}}
	// The name vouches for a recording cut at its very start. In a folder it vouches for no more.
	r.Recording = string(start) == recording.Magic ||
		strings.EqualFold(filepath.Ext(path), recording.Extension) && (in.named || string(start) == recording.Magic[:len(start)])
	if r.Recording {
		err = r.readRecording(source, levels)
	} else {
		r.Warning, err = presslog.Read(path, source, func(row presslog.Row) { r.add(row, Press{Level: NoLevel}, row.Time) })
	}
	if err != nil {
		return nil, err
	}
	r.finish()
	return r, nil
}

// gather takes in the files, and numbers their levels as one list.
func (r *Report) gather(runs []*run) {
	numbers := map[uint64]int32{}
	for _, run := range runs {
		for _, world := range run.worlds {
			if _, ok := numbers[world.layout]; !ok {
				numbers[world.layout] = int32(len(r.Levels))
				r.Levels = append(r.Levels, Level{World: []byte(world.saved.Value()), File: run.Name})
			}
		}
		for i := range run.Presses {
			p := &run.Presses[i]
			if p.Level != NoLevel {
				p.Level = numbers[run.worlds[p.Level].layout]
			}
			run.Counts[p.Outcome]++
			r.Counts[p.Outcome]++
		}
		if run.Warning != "" {
			r.Warnings = append(r.Warnings, run.Name+": "+run.Warning)
		}
		if run.crowded {
			r.Warnings = append(r.Warnings, fmt.Sprintf("%s: only its first %d levels can be on the maps; presses in the rest still count", run.Name, maxLevels))
		}
		r.Files = append(r.Files, run.File)
	}
}
