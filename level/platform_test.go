package level_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/level"
)

func platformBox(lvl *level.Level) collide.Rect {
	box, _ := lvl.World.Bounds(lvl.Platforms[0].ID)
	return box
}

func TestTrackSetsAPlatformsRangeAndHeading(t *testing.T) {
	for text, want := range map[string]struct {
		box, track collide.Rect
		velocity   collide.Vec
	}{
		"P\n-MM--":       {rect(16, 16, 48, 32), rect(0, 16, 80, 32), collide.Vec{X: 48}},
		"P\n--w":         {rect(32, 16, 48, 20), rect(0, 16, 48, 20), collide.Vec{X: -48}},
		"P|\nWWW":        {rect(0, 16, 48, 20), rect(0, 0, 48, 20), collide.Vec{Y: -48}},
		"P|\nmM\n||\n||": {rect(0, 16, 32, 32), rect(0, 0, 32, 64), collide.Vec{Y: 48}},
	} {
		lvl := parse(t, text)
		if len(lvl.Platforms) != 1 {
			t.Fatalf("%q has %d platforms, want 1", text, len(lvl.Platforms))
		}
		p := lvl.Platforms[0]
		if box, v := platformBox(lvl), lvl.World.Velocity(p.ID); box != want.box || p.Track != want.track || v != want.velocity {
			t.Errorf("%q: got %v on %v at %v, want %+v", text, box, p.Track, v, want)
		}
	}
}

func TestPlatformKeepsTimeAndTrackAtEveryTickRate(t *testing.T) {
	for _, dt := range []time.Duration{time.Second / 1000, time.Second / 144, time.Second / 60, time.Second / 7, 5300 * time.Millisecond} {
		for _, text := range []string{"M---\nP", "MP\n|\n|\n|"} {
			lvl := parse(t, text)
			for now := dt; now < 200*time.Second; now += dt {
				lvl.Step(dt)
				want := 48 - math.Abs(48-math.Mod(48*now.Seconds(), 96))
				if at := platformBox(lvl).Min; math.Abs(at.X+at.Y-want) > 1e-6 || at.X*at.Y != 0 {
					t.Fatalf("%q in ticks of %v: at %v after %v, want %v px along", text, dt, at, now, want)
				}
			}
		}
	}
}

func TestRestoreRollsAPlatformBackAcrossATurn(t *testing.T) {
	lvl := parse(t, "M--\nP")
	var saved collide.Snapshot
	play := func() collide.Rect {
		for range 50 {
			lvl.Step(time.Second / 60)
		}
		return platformBox(lvl)
	}
	play()
	lvl.World.Save(&saved)
	first := play()
	lvl.World.Restore(&saved)
	if again := play(); again != first {
		t.Errorf("replay ends at %v, want %v", again, first)
	}
}

func TestStepAllocatesNothing(t *testing.T) {
	lvl := parse(t, "M--.W\nP...|")
	if n := testing.AllocsPerRun(5, func() {
		for range 200 {
			lvl.Step(time.Second / 60)
		}
	}); n != 0 {
		t.Errorf("200 steps allocate %v times", n)
	}
}

func TestCrumblingBlockIsRemovedAlone(t *testing.T) {
	lvl := parse(t, "P\n%%")
	hit, _ := lvl.World.Sweep(rect(2, 0, 14, 8), collide.Vec{Y: 16})
	lvl.World.Remove(hit.ID)
	if got := shapes(lvl); len(got) != 1 || got[0].Box != rect(16, 16, 32, 32) {
		t.Errorf("left %+v, want the second block", got)
	}
}

func TestBadTrackGetsPlaceAndRemedy(t *testing.T) {
	for text, want := range map[string]string{
		"P\n.MM":                           "level:2:2: platform with no track; draw",
		"P|\n.W-":                          "level:2:2: platform with both a - and a | track; keep",
		"P\nMM\n||\n|":                     "level:2:1: platform with | tracks of different lengths; make",
		"P\nM--W":                          "level:2:4: platform on the track of another; give",
		"PM\n.|\n.M":                       "level:3:2: platform on the track of another; give",
		"P\nM-.-":                          "level:2:4: track with no platform; put",
		"P\n.M-|":                          "level:2:4: track with no platform; put",
		"P\n" + strings.Repeat("%", 10001): "level:2:10001: more than 10000 crumbling blocks and moving platforms; split",
	} {
		if _, err := level.Parse([]byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got error %v, want one that starts %q", err, want)
		}
	}
}

func TestAddedPlatformGoesItsWayAndBack(t *testing.T) {
	lvl, _ := level.Parse([]byte("P"))
	shape := collide.Shape{Box: collide.XYWH(0, 0, 32, 8)}
	id, err := lvl.AddPlatform(shape, collide.Vec{X: -30, Y: 40}, 25)
	for _, want := range []collide.Vec{{X: -15, Y: 20}, {X: -30, Y: 40}, {X: -15, Y: 20}, {}, {X: -15, Y: 20}} {
		for range 50 {
			lvl.Step(time.Second / 50)
		}
		if box, _ := lvl.World.Bounds(id); err != nil || box.Min.Sub(want).Dot(box.Min.Sub(want)) > 1e-12 {
			t.Fatalf("at %v, error %v; want %v", box.Min, err, want)
		}
	}
	if _, err := lvl.AddPlatform(shape, collide.Vec{}, 25); err == nil || len(lvl.Platforms) != 1 {
		t.Error("a platform with nowhere to go was added")
	}
}

func TestPlatformThatWasRolledBackLetsGoOfItsID(t *testing.T) {
	lvl, shape := parse(t, "P"), collide.Shape{Box: collide.XYWH(0, 0, 32, 8)}
	var before, with collide.Snapshot
	lvl.World.Save(&before)
	id, _ := lvl.AddPlatform(shape, collide.Vec{X: 10}, 10)
	lvl.World.Save(&with)
	after3s := func() float64 {
		for range 6 {
			lvl.Step(time.Second / 2)
		}
		box, _ := lvl.World.Bounds(id)
		return box.Min.X
	}

	lvl.World.Restore(&before)
	other, _ := lvl.World.Add(shape)
	if lvl.World.SetVelocity(other, collide.Vec{X: 10}); other != id || after3s() != 30 {
		t.Error("the shape that got its ID did not fly straight on")
	}
	if lvl.World.Restore(&with); after3s() != 10 {
		t.Error("restored, the platform did not turn")
	}
	lvl.World.Restore(&before)
	if _, err := lvl.AddPlatform(shape, collide.Vec{X: 10}, 10); err != nil || len(lvl.Platforms) != 1 || after3s() != 10 {
		t.Errorf("added again: error %v and platforms %v", err, lvl.Platforms)
	}
}

func TestPlatformsOnPathsGoAsBefore(t *testing.T) {
	stepped := parse(t, "--M---.|..---W\nP......W\n.......|\n.......|")
	for _, travel := range []collide.Vec{{X: -30, Y: 40}, {X: 30, Y: 40}} {
		if _, err := stepped.AddPlatform(collide.Shape{Box: collide.XYWH(0, 0, 32, 8)}, travel, 25); err != nil {
			t.Fatal(err)
		}
	}
	stepped.Step(3 * time.Second / 2)
	onPaths := stepped.Clone()
	if onPaths.UsePaths(); len(onPaths.Platforms) != 0 {
		t.Errorf("%v got no path", onPaths.Platforms)
	}
	for range 1000 {
		stepped.Step(time.Second / 60)
		onPaths.Step(time.Second / 60)
		for _, p := range stepped.Platforms {
			want, _ := stepped.World.Bounds(p.ID)
			if got, _ := onPaths.World.Bounds(p.ID); got.Min.Sub(want.Min).Dot(got.Min.Sub(want.Min)) > 1e-12 {
				t.Fatalf("platform %d is at %v, want %v", p.ID, got, want)
			}
		}
	}
}
