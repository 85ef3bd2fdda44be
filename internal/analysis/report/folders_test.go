package report_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coyote/coyote/internal/analysis/report"
)

func folderOf(tb testing.TB, files map[string][]byte) string {
	folder := tb.TempDir()
	for name, data := range files {
		must(0, os.WriteFile(filepath.Join(folder, name), data, 0o600))
	}
	return folder
}

func TestCopyOrEarlierPartOfARunCountsOnce(t *testing.T) {
	recorded := func(ticks string) []byte {
		return must(os.ReadFile(record(t, 0, 0, func(g *game) { g.script(ticks) })))
	}
	logged := func(ticks string) []byte {
		return must(os.ReadFile(press(t, strings.NewReplacer(".", "_", "p", "J").Replace(ticks))))
	}
	jump := "..p" + strings.Repeat(".", 20)
	five, seven := strings.Repeat(jump, 5), strings.Repeat(jump, 7)
	for extension, save := range map[string]func(string) []byte{".coyote": recorded, ".csv": logged} {
		files := map[string][]byte{"a" + extension: save(five), "b" + extension: save(seven), "c" + extension: save(seven)}
		r := read(folderOf(t, files))
		if said := fmt.Sprint(r.Warnings); r.Counts.Presses() != 7 || len(r.Inputs) != 3 ||
			!strings.Contains(said, "a"+extension+": is an earlier part of") || !strings.Contains(said, "c"+extension+": is a copy of") {
			t.Errorf("%s: got %d presses, and warnings %q", extension, r.Counts.Presses(), r.Warnings)
		}

		// This player does the same as the first until after the fifth press, and then waits longer.
		files["d"+extension], files["e"+extension] = save(five+"....."), save(five+"....")
		if r := read(folderOf(t, files)); r.Counts.Presses() != 12 || len(r.Files) != 2 {
			t.Errorf("%s, two players: got %d presses, and warnings %q", extension, r.Counts.Presses(), r.Warnings)
		}
	}

	log := logged(five)
	resaved := bytes.ReplaceAll(log, []byte(","), []byte(";"))
	if r := read(folderOf(t, map[string][]byte{"a.csv": log, "b.txt": resaved})); r.Counts.Presses() != 5 {
		t.Errorf("a log saved again: got %d presses", r.Counts.Presses())
	}
}

func TestBadFileInAFolderIsAWarning(t *testing.T) {
	for name, text := range map[string]string{
		"backwards.csv": "time,on_floor,pressed,jumped\n2,1,1,1\n1,1,0,0\n",
		"columns.csv":   "time,on_floor,pressed\n",
		"later.coyote":  "coyote recording\n\xff",
	} {
		files := map[string][]byte{name: []byte(text)}
		if _, err := report.Read([]string{folderOf(t, files)}, report.Options{Share: 0.9}); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s alone: got %v", name, err)
		}
		files["good.csv"] = must(os.ReadFile(press(t, "_J")))
		folder := folderOf(t, files)
		if r := read(folder); r.Counts.Presses() != 1 || len(r.Inputs) != 2 || len(r.Warnings) != 1 || !strings.Contains(r.Warnings[0], name) {
			t.Errorf("%s: got %d presses, and warnings %q", name, r.Counts.Presses(), r.Warnings)
		}
		if _, err := report.Read([]string{filepath.Join(folder, "good.csv"), filepath.Join(folder, name)}, report.Options{Share: 0.9}); err == nil {
			t.Errorf("%s was named, and is no error", name)
		}
	}
}
