package level_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/game"
	"github.com/coyote/coyote/level"
)

type realMap struct {
	Refuse      bool
	Orientation string
	Layers      []struct {
		Name, Kind     string
		Cells, Objects int
	}
}

// eachRealMap loads other people's maps, which are kept outside the project.
// Where no convention finds a solid, every layer is named as one.
func eachRealMap(t *testing.T, test func(*testing.T, realMap, *level.Level)) {
	dir := os.Getenv("COYOTE_LEVELS")
	if dir == "" {
		t.Skip("set COYOTE_LEVELS to a folder of real maps and their expected.json")
	}
	var expected struct{ Maps map[string]realMap }
	if data, err := os.ReadFile(filepath.Join(dir, "expected.json")); err != nil {
		t.Fatal(err)
	} else if err := json.Unmarshal(data, &expected); err != nil || len(expected.Maps) == 0 {
		t.Fatalf("no maps; error %v", err)
	}
	for name, want := range expected.Maps {
		t.Run(filepath.Base(name), func(t *testing.T) {
			lvl, err := level.Load(os.DirFS(dir), name)
			if want.Refuse {
				if err == nil || !strings.Contains(err.Error(), want.Orientation) {
					t.Errorf("got %v; want %s refused by name", err, want.Orientation)
				}
				return
			}
			if err != nil && strings.Contains(err.Error(), "nothing is marked as solid") {
				_, list, _ := strings.Cut(err.Error(), `the layers are "`)
				list, _, _ = strings.Cut(list, `, and the other`)
				lvl, err = level.Options{Solid: strings.Split(strings.TrimSuffix(list, `"`), `", "`)}.Load(os.DirFS(dir), name)
			}
			if err != nil {
				t.Fatal(err)
			}
			test(t, want, lvl)
		})
	}
}

func TestRealMapsGiveTheirCounts(t *testing.T) {
	eachRealMap(t, func(t *testing.T, m realMap, lvl *level.Level) {
		var got, want []string
		for _, l := range m.Layers {
			if l.Kind == "tile" || l.Kind == "object" {
				want = append(want, fmt.Sprint(l.Name, l.Cells, l.Objects))
			}
		}
		for _, l := range lvl.Layers {
			got = append(got, fmt.Sprint(l.Name, l.Cells, l.Objects))
		}
		// The LDtk reader's own test checks each level of a project.
		if m.Orientation != "" && fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("got %q; want %q", got, want)
		}
	})
}

func TestRealMapsNeverSnagOrSwallowACharacter(t *testing.T) {
	eachRealMap(t, func(t *testing.T, _ realMap, lvl *level.Level) { roam(t, lvl) })
}

func TestConcavePolygonsAndSlopeTilesHaveNoSeams(t *testing.T) {
	lvl, err := loadMap(level.Options{}, row("Ground", "3,1,1,2147483651"), objects("Terrain", `<object id="1" x="-300" y="64" rotation="3">
		<polygon points="0,0 70,-20 90,30 130,25 131,-40 200,-43 260,-90 240,-10 420,0 470,-35 520,0 600,-200 620,90 300,140 310,60 -20,90 -40,-200"/></object>`))
	if err != nil {
		t.Fatal(err)
	}
	roam(t, lvl)
}

// roam drops a character on floors all over a level and plays at random, with
// no assist that could hide a seam.
func roam(t *testing.T, lvl *level.Level) {
	var starts []collide.Vec
	for _, s := range lvl.World.Query(lvl.Bounds) {
		starts = append(starts, collide.Vec{X: s.Box.Max.X, Y: s.Box.Min.Y - 1})
	}
	tuning := coyote.DefaultTuning().Scale(lvl.TileSize / 16)
	tuning.Assist = coyote.AssistTuning{}
	hero, err := coyote.New(tuning, lvl.Spawn)
	if err != nil {
		t.Fatal(err)
	}
	random, walked := rand.New(rand.NewPCG(6, 6)), 0
	for try := 0; try < 300 && len(starts) > 0; try++ {
		hero.Respawn(starts[random.IntN(len(starts))])
		if _, buried := lvl.World.Sweep(hero.Box(), collide.Vec{}); buried {
			continue
		}
		in := coyote.Input{Move: 1, Held: true}
		for range 240 {
			if in.Pressed = random.IntN(60) == 0; random.IntN(50) == 0 {
				in.Move = -in.Move
			}
			stood := hero.OnFloor
			hero.Update(lvl.World, time.Second/60, in)
			if _, buried := lvl.World.Sweep(hero.Box(), collide.Vec{}); buried || hero.Stuck {
				t.Fatalf("inside a solid: %+v", hero.Body)
			}
			if stood && hero.OnFloor {
				if walked++; hero.OnWall && snagged(lvl.World, hero, in.Move) {
					t.Fatalf("snagged: %+v", hero.Body)
				}
			}
		}
	}
	if len(starts) > 0 && walked < 500 {
		t.Errorf("walked for only %d ticks", walked)
	}
}

// snagged reports whether the wall in the way is gone a ten-thousandth of a pixel higher up.
func snagged(w *collide.World, hero *coyote.Character, way float64) bool {
	n := hero.Floor.Normal
	ahead := collide.Vec{X: -n.Y, Y: n.X}.Scale(-0.01 * hero.Wall.Normal.X)
	_, blocked := w.Sweep(hero.Box().Add(collide.Vec{Y: -1e-4}), ahead)
	return !blocked && way*hero.Wall.Normal.X < 0
}

func realMaps(t *testing.T) fs.FS {
	if os.Getenv("COYOTE_LEVELS") == "" {
		t.Skip("set COYOTE_LEVELS to a folder of real maps and their expected.json")
	}
	return os.DirFS(os.Getenv("COYOTE_LEVELS"))
}

func TestRealMapsReadTheSameUnderTheirDrafts(t *testing.T) { checkDrafts(t, realMaps(t)) }

// A walker plays a level by where it wants to be.
type walker struct {
	*testing.T
	*game.Game
}

func (w walker) until(in coyote.Input, done func() bool) {
	w.Helper()
	for range 1200 {
		if done() {
			return
		}
		if w.Step(time.Second/60, in).Died {
			w.Fatal("it died")
		}
		in.Pressed = false
	}
	w.Fatalf("stuck at %v with %+v", w.Hero.Pos, in)
}

// walk goes to an x, and jumps at walls if it may.
func (w walker) walk(x float64, jumps bool) {
	w.Helper()
	way := math.Copysign(1, x-w.Hero.Pos.X)
	there := func() bool { return way*(w.Hero.Pos.X-x) >= 0 }
	for try := 0; !there() && try < 20; try++ {
		w.until(coyote.Input{Move: way, Held: true}, func() bool { return there() || jumps && w.Hero.OnWall && w.Hero.OnFloor })
		if !there() {
			w.Step(time.Second/60, coyote.Input{Move: way, Pressed: true, Held: true})
		}
	}
	w.until(coyote.Input{}, func() bool { return w.Hero.Vel.X == 0 })
}

func (w walker) climb(y float64) {
	w.Helper()
	up := y < w.Hero.Pos.Y
	w.until(coyote.Input{Up: up, Down: !up}, func() bool { return w.Hero.OnFloor && w.Hero.Pos.Y == y })
}

func walkerIn(t *testing.T, lvl *level.Level) walker {
	g, err := game.New(lvl, coyote.DefaultTuning())
	if err != nil {
		t.Fatal(err)
	}
	return walker{t, g}
}

func TestLDtkSampleIsClimbedThroughAllThreeRooms(t *testing.T) {
	w := walkerIn(t, loadAll(t, realMaps(t), "Trouv_bevy_ecs_ldtk/assets/Typical_2D_platformer_example.ldtk"))
	var rooms []string
	note := func() { i, _ := w.Room(); rooms = append(rooms, w.Level.Rooms[i].Name) }
	w.walk(300, false)
	w.until(coyote.Input{}, func() bool { return w.Hero.OnFloor })
	w.until(coyote.Input{Move: 1, Down: true}, w.Climbing)
	w.climb(512)
	note()
	w.until(coyote.Input{Up: true}, func() bool { return w.Hero.Pos.Y < 280 })
	w.walk(400, false)
	w.climb(144)
	note()
	w.walk(704, true)
	w.climb(-16)
	note()
	if fmt.Sprint(rooms) != "[Bottom Your_typical_2D_platformer Top]" {
		t.Errorf("it went through %v", rooms)
	}
}

func TestSunnyLandsHillIsWalkedWithALegend(t *testing.T) {
	const legend = `[property]
		"slope=0_1" = { slope = [0, 1] }
		"slope=1_0" = { slope = [1, 0] }
		"slope=0_2" = { slope = [0, 0.5] }
		"slope=2_1" = { slope = [0.5, 1] }
		"slope=1_2" = { slope = [1, 0.5] }
		"slope=2_0" = { slope = [0.5, 0] }`
	lvl, err := level.Options{Legend: "draft.toml"}.Load(withLegend{realMaps(t), []byte(legend)}, "WispSnow_SunnyLand/assets/maps/level1.tmj")
	if err != nil {
		t.Fatal(err)
	}
	w := walkerIn(t, lvl)
	w.Hero.Respawn(collide.Vec{X: 430, Y: 160})
	w.until(coyote.Input{Move: 1}, func() bool { return w.Hero.Pos.X > 740 })
	if w.until(coyote.Input{Move: -1}, func() bool { return !w.Hero.OnFloor || w.Hero.Pos.X < 430 }); w.Hero.Pos.X >= 430 {
		t.Errorf("it left the ground at %v", w.Hero.Pos)
	}
}
