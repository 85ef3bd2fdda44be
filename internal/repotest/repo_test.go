// Package repotest_test checks the repository as a whole: that the docs match
// the code, and that imports follow the design.
package repotest_test

import (
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"
)

var repo = os.DirFS("../..")

// readAll returns the text of every file with the extension, by its path from
// the repository's root.
func readAll(t *testing.T, extension string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(repo, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (entry.Name() == ".git" || entry.Name() == "node_modules"):
			return fs.SkipDir
		case entry.IsDir() || path.Ext(name) != extension:
			return nil
		}
		data, err := fs.ReadFile(repo, name)
		files[name] = strings.ReplaceAll(string(data), "\r\n", "\n")
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	if len(files) == 0 {
		t.Fatalf("found no %s files", extension)
	}
	return files
}
