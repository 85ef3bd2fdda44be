package inspector_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/inspector"
	"github.com/coyote/coyote/jump"
	"github.com/coyote/coyote/tunefile"
)

// fileGame is a game that started from a tuning file.
type fileGame struct {
	*game
	t    *testing.T
	path string
}

func startFrom(t *testing.T, text string) fileGame {
	t.Helper()
	g := fileGame{t: t, path: filepath.Join(t.TempDir(), "hero.toml")}
	g.write(text)
	tuning, err := tunefile.Load(g.path)
	must(t, err)
	g.game = newGame(t, nil)
	g.ins = inspector.New(inspector.Options{File: g.path})
	g.tune(tuning)
	return g
}

func (g fileGame) write(text string) { must(g.t, os.WriteFile(g.path, []byte(text), 0o600)) }

func (g fileGame) tune(t coyote.Tuning) {
	must(g.t, g.hero.SetTuning(t))
	g.play(1, coyote.Input{})
}

func (g fileGame) reload() {
	tuning, err := tunefile.Load(g.path)
	must(g.t, err)
	g.tune(tuning)
}

func (g fileGame) slide(key string, value float64) {
	set(g.t, g.ins, key, value)
	g.play(1, coyote.Input{})
}

func (g fileGame) saves(want string) (report string) {
	g.t.Helper()
	report = call(g.t, g.ins, "save", "").Text
	if got, err := os.ReadFile(g.path); err != nil || string(got) != want {
		g.t.Errorf("the file is %q, error %v; want %q", got, err, want)
	}
	return report
}

func heroText(coyoteMillis, speed int) string {
	return fmt.Sprintf("jump.coyote = \"%dms\" # mine\nrun.speed = %d\n", coyoteMillis, speed)
}

func TestSaveKeepsAnEditMadeInTheFile(t *testing.T) {
	g := startFrom(t, heroText(100, 140))
	g.write(heroText(100, 200))
	g.slide("jump.coyote", 90)
	if got, want := g.saves(heroText(90, 200)), "Saved to hero.toml: jump.coyote = 90ms."; got != want {
		t.Errorf("the page says %q, want %q", got, want)
	}

	g.write(heroText(70, 200)) // a change is saved once
	if got := g.saves(heroText(70, 200)); !strings.HasPrefix(got, "Nothing to save") {
		t.Errorf("the page says %q", got)
	}
}

func TestSaveOnIceWritesTheSliderAndNotTheIce(t *testing.T) {
	for _, exists := range []bool{true, false} {
		g := startFrom(t, heroText(100, 140))
		want, ice := g.hero.Tuning(), g.hero.Tuning()
		want.Jump.Coyote, ice.Run.Speed = 90*time.Millisecond, 300
		if !exists {
			must(t, os.Remove(g.path))
		}
		g.slide("jump.coyote", 90)
		g.tune(ice)
		call(t, g.ins, "save", "")
		g.play(1, coyote.Input{})
		if got, err := tunefile.Load(g.path); err != nil || got != want || g.hero.Tuning() != ice {
			t.Errorf("saved %+v, error %v\nwant %+v\nthe game has %+v", got, err, want, g.hero.Tuning())
		}
	}
}

func TestAReloadKeepsUnsavedSlidersUnlessTheirKeyWasEdited(t *testing.T) {
	g := startFrom(t, heroText(100, 140))
	g.slide("jump.coyote", 90)
	g.slide("run.speed", 150)
	g.write(heroText(100, 200))
	g.reload()
	call(t, g.ins, "poll", "")
	g.play(1, coyote.Input{})
	if got := g.hero.Tuning(); got.Jump.Coyote != 90*time.Millisecond || got.Run.Speed != 200 {
		t.Errorf("coyote time is %v and the speed %v, want 90ms and 200", got.Jump.Coyote, got.Run.Speed)
	}
	g.saves(heroText(90, 200))
}

func TestResetAndPresetsAreChangesMadeOnThePage(t *testing.T) {
	g := startFrom(t, heroText(100, 140))
	g.slide("jump.coyote", 90)
	g.saves(heroText(90, 140))
	g.write(heroText(90, 200))
	g.slide("jump.buffer", 30)
	call(t, g.ins, "reset", "")
	g.saves(heroText(100, 200))

	call(t, g.ins, "preset", `{"name": "tight"}`)
	call(t, g.ins, "save", "")
	want, err := coyote.Preset("tight")
	must(t, err)
	if got, err := tunefile.Load(g.path); err != nil || got != want {
		t.Errorf("saved %+v, error %v", got, err)
	}
}

func TestSavedHeightsNeverCross(t *testing.T) {
	g := startFrom(t, "jump.height = 60\njump.min_height = 10\n")
	g.slide("jump.height", 30)
	g.write("jump.height = 60\njump.min_height = 40\n")
	g.saves("jump.height = 30\njump.min_height = 30\n")
}

func TestAFailedSaveKeepsTheChangesForTheNext(t *testing.T) {
	g := startFrom(t, heroText(100, 140))
	g.slide("jump.coyote", 90)
	g.write("half an edit [")
	if w := send(g.ins, request("save", "")); w.Code != http.StatusBadRequest {
		t.Errorf("saving over a broken file gives %d %s", w.Code, w.Body)
	}
	g.write(heroText(100, 140))
	g.saves(heroText(90, 140))
}

func TestAGameWithOnlyRulesCopiesAndSavesItsFourSettings(t *testing.T) {
	file := filepath.Join(t.TempDir(), "hero.toml")
	ins, rules := inspector.New(inspector.Options{File: file}), jump.DefaultRules()
	ins.WatchRules(&rules, &jump.State{}, dt, jump.Input{}, jump.Result{})
	call(t, ins, "save", "")
	saved, err := os.ReadFile(file)
	must(t, err)
	for _, text := range []string{string(saved), call(t, ins, "toml", "").Text} {
		var names []string
		for line := range strings.Lines(text) {
			if words := strings.Fields(line); len(words) > 0 && words[0] != "#" {
				names = append(names, words[0])
			}
		}
		if slices.Sort(names); fmt.Sprint(names) != "[[jump] [wall] air_jumps buffer coyote coyote version]" {
			t.Errorf("got\n%s", text)
		}
	}
}
