package watch_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/coyote/coyote/internal/files/watch"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func save(t *testing.T, name, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(name), 0o700))
	must(t, os.WriteFile(name, []byte(text), 0o600))
}

func link(t *testing.T, name, target string) {
	t.Helper()
	must(t, os.Symlink(target, name+"~"))
	must(t, os.Rename(name+"~", name))
}

// watching returns a function that waits until a change has shown some text in the file read.
func watching(t *testing.T, watched, read string) func(string) {
	seen := make(chan string, 100)
	w, err := watch.Files([]string{watched}, func() {
		text, _ := os.ReadFile(read)
		seen <- string(text)
	})
	must(t, err)
	t.Cleanup(func() { w.Close() })
	return func(want string) {
		t.Helper()
		for {
			select {
			case text := <-seen:
				if text == want {
					return
				}
			case <-time.After(time.Minute):
				t.Fatalf("never saw %q", want)
			}
		}
	}
}

func TestWatchOutlivesItsFolder(t *testing.T) {
	for name, takeAway := range map[string]func() error{
		"removed":        func() error { return os.RemoveAll("game") },
		"renamed":        func() error { return os.Rename("game/maps", "old") },
		"parent renamed": func() error { return os.Rename("game", "old") },
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			const cave = "game/maps/cave.txt"
			save(t, cave, "first")
			await := watching(t, cave, cave)
			must(t, takeAway())
			for _, text := range []string{"second", "third"} {
				save(t, cave, text)
				await(text)
			}
		})
	}
}

func TestWatchFollowsALinkThatIsPointedElsewhere(t *testing.T) {
	for watched, targets := range map[string][2]string{"now": {"a/cave.txt", "b/cave.txt"}, "now/cave.txt": {"a", "b"}} {
		t.Chdir(t.TempDir())
		save(t, "a/cave.txt", "first")
		save(t, "b/cave.txt", "second")
		link(t, "now", targets[0])
		absolute, _ := filepath.Abs(watched)
		await := watching(t, watched, absolute)
		link(t, "now", targets[1])
		await("second")
		save(t, "b/cave.txt", "third")
		await("third")
	}
}

func TestWatchIgnoresLetterCaseAsWindowsAndMacOSDo(t *testing.T) {
	folder := t.TempDir()
	await := watching(t, filepath.Join(folder, "Cave.TXT"), filepath.Join(folder, "cave.txt"))
	save(t, filepath.Join(folder, "cave.txt"), "saved")
	await("saved")
}
