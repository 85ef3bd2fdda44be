package source_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/coyote/coyote/internal/source"
	"github.com/coyote/coyote/level"
)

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
	// The second path leaves the project's folder only to come back.
	for _, link := range []string{"../parts/cave.ldtkl", "../maps/cave.ldtkl"} {
		project := filepath.Join(t.TempDir(), "maps", "game.ldtk")
		part, options := filepath.Join(filepath.Dir(project), link), level.Options{Solid: []string{"Rock"}}
		write(t, project, `{"levels": [{"identifier": "Cave", "externalRelPath": "`+link+`"}]}`)

		loaded, err := source.Read(project, options)
		if err == nil || len(loaded.Paths) != 2 || !slices.Contains(loaded.Paths, project) || !slices.Contains(loaded.Paths, part) {
			t.Errorf("with a file missing: error %v and paths %v, want an error and both files", err, loaded.Paths)
		}

		write(t, part, `{"pxWid": 16, "pxHei": 48, "layerInstances": [
			{"__identifier": "Rock", "__type": "IntGrid", "__cWid": 1, "__cHei": 3, "__gridSize": 16, "intGridCsv": [0, 0, 1]}]}`)
		if loaded, err = source.Read(project, options); err != nil {
			t.Fatal(err)
		}
		if got, want := slices.Sorted(maps.Keys(loaded.Bundle.Files)), []string{link, "game.ldtk"}; !slices.Equal(got, want) {
			t.Errorf("bundled %v, want %v", got, want)
		}
		if err := os.Remove(part); err != nil {
			t.Fatal(err)
		}
		if again, err := loaded.Bundle.Load(); err != nil || again.Layers[0].Solid != 1 {
			t.Errorf("from the bundle: %+v, %v; want the same level", again, err)
		}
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
