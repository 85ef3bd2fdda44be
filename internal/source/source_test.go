package source_test

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/coyote/coyote/internal/source"
	"github.com/coyote/coyote/level"
)

// loadLinked reads a format that, like an editor's map, refers to another
// file: it holds only the path of a text level.
func loadLinked(fsys fs.FS, name string) (*level.Level, error) {
	link, err := fs.ReadFile(fsys, name)
	if err != nil {
		return nil, err
	}
	return level.Load(fsys, path.Join(path.Dir(name), string(link)))
}

func write(t *testing.T, name, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestBundleCarriesEveryFileThatALevelOpens(t *testing.T) {
	dir := t.TempDir()
	link, tiles := filepath.Join(dir, "maps", "cave.link"), filepath.Join(dir, "tiles", "cave.txt")
	write(t, link, "../tiles/cave.txt")

	loaded, err := source.ReadWith(loadLinked, link)
	if want := []string{link, tiles}; err == nil || !slices.Equal(loaded.Paths, want) {
		t.Errorf("with a file missing: error %v and paths %v, want an error and %v", err, loaded.Paths, want)
	}

	write(t, tiles, "..P\n###")
	if loaded, err = source.ReadWith(loadLinked, link); err != nil {
		t.Fatal(err)
	}
	if got, want := slices.Sorted(maps.Keys(loaded.Bundle.Files)), []string{"../tiles/cave.txt", "cave.link"}; !slices.Equal(got, want) {
		t.Errorf("bundled %v, want %v", got, want)
	}
	if err := os.Remove(tiles); err != nil {
		t.Fatal(err)
	}
	if again, err := loadLinked(loaded.Bundle, loaded.Bundle.Name); err != nil || again.Spawn != loaded.Level.Spawn {
		t.Errorf("from the bundle: %+v, %v; want the same level", again, err)
	}
}

func TestFollowMovesOnToThePathsThatAReloadReturns(t *testing.T) {
	first, second := filepath.Join(t.TempDir(), "a"), filepath.Join(t.TempDir(), "b")
	reloaded := make(chan struct{}, 100)
	source.Follow(t.Context(), []string{first}, func() []string {
		reloaded <- struct{}{}
		return []string{second}
	})
	// Saving is repeated, since the second file is watched only once the reload has returned.
	for _, name := range []string{first, second} {
		for deadline, noticed := time.Now().Add(time.Minute), false; !noticed; {
			if time.Now().After(deadline) {
				t.Fatalf("saving %s was not noticed", name)
			}
			write(t, name, "saved")
			select {
			case <-reloaded:
				noticed = true
			case <-time.After(time.Second):
			}
		}
	}
}
