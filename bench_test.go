package coyote_test

import (
	"bytes"
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/level"
)

// The workload is described in docs/performance.md.
const (
	courseTicks = 600
	courseDt    = time.Second / 60
)

// courseRows returns the course, repeated side by side.
func courseRows(copies int) (rows [][]byte, spawns []collide.Vec) {
	for y, row := range bytes.Fields(must(os.ReadFile("bench/course.txt"))) {
		rows = append(rows, bytes.Repeat(row, copies))
		for x, symbol := range row {
			if symbol == 'P' {
				spawns = append(spawns, vec(float64(x*16+8), float64(y*16+16)))
			}
		}
	}
	return rows, spawns
}

func courseInput(tick, i int) (move float64, pressed bool) {
	move = 1
	if (tick+37*i)/90%2 != 0 {
		move = -1
	}
	return move, (tick+11*i)%47 == 0
}

// A race is the workload, ready to run on a level.
type race struct {
	*level.Level
	start, heroes []coyote.Character
	snapshot      collide.Snapshot
}

func newRace(rows [][]byte, spawns []collide.Vec, preset string) *race {
	r := &race{Level: must(level.Parse(bytes.Join(rows, []byte("\n"))))}
	for _, spawn := range spawns {
		r.start = append(r.start, *must(coyote.New(must(coyote.Preset(preset)), spawn)))
	}
	r.heroes = make([]coyote.Character, len(r.start))
	r.World.Save(&r.snapshot)
	return r
}

func (r *race) run() (jumps int) {
	copy(r.heroes, r.start)
	r.World.Restore(&r.snapshot)
	for tick := range courseTicks {
		r.Step(courseDt)
		for i := range r.heroes {
			move, pressed := courseInput(tick, i)
			if r.heroes[i].Update(r.World, courseDt, coyote.Input{Move: move, Pressed: pressed, Held: true}).Jump.Jumped() {
				jumps++
			}
		}
	}
	return jumps
}

// stuck counts the characters that are inside a solid or outside the level.
func (r *race) stuck() (n int) {
	for _, hero := range r.heroes {
		box := hero.Box()
		if _, in := inside(r.World, &collide.Body{Pos: foot(box), Size: box.Size()}); in || box.Min.X < 0 || box.Min.Y < 0 || box.Max.X > r.Bounds.Max.X || box.Max.Y > r.Bounds.Max.Y {
			n++
		}
	}
	return n
}

func checkCounts(tb testing.TB, jumps, stuck int) {
	if jumps < 900 || jumps > 940 || stuck != 0 {
		tb.Errorf("%d jumps and %d stuck; want 900 to 940, and none", jumps, stuck)
	}
}

// measure times a run of the workload, and returns its jumps.
func measure(b *testing.B, characters int, run func() int) (jumps int) {
	b.ReportAllocs()
	for b.Loop() {
		jumps = run()
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*courseTicks*characters), "ns/step")
	b.ReportMetric(float64(jumps), "jumps")
	return jumps
}

func TestCourseWorkloadCountsItsJumps(t *testing.T) {
	rows, spawns := courseRows(1)
	r := newRace(rows, spawns, "plain")
	checkCounts(t, r.run(), r.stuck())
}

func BenchmarkCourse(b *testing.B) {
	for _, copies := range []int{1, 10, 100} {
		b.Run(fmt.Sprint("x", copies), func(b *testing.B) {
			rows, spawns := courseRows(copies)
			r := newRace(rows, spawns, "plain")
			checkCounts(b, measure(b, len(spawns), r.run), r.stuck())
		})
	}
}

func BenchmarkCourseBaseline(b *testing.B) {
	rows, spawns := courseRows(1)
	l := newBaseline(rows, spawns)
	checkCounts(b, measure(b, len(spawns), l.run), l.stuck())
}

// richRace is the course with a slope at each end of every ledge, 200 loose
// hexagons and 100 moving platforms, for the default preset.
func richRace() *race {
	rows, spawns := courseRows(1)
	for y, row := range rows {
		rows[y] = bytes.ReplaceAll(bytes.ReplaceAll(row, []byte(".##"), []byte("/##")), []byte("##."), []byte(`##\`))
	}
	r := newRace(rows, spawns, "default")
	for i := range 200 {
		x, y := float64(60+i*20), float64(100+i*7%10*64)
		must(r.World.Add(polygon(x, y, x+8, y-6, x+20, y-6, x+28, y, x+20, y+6, x+8, y+6)))
	}
	for i := range 100 {
		x, y := float64(40+i*39), float64(60+i*3%10*64)
		shape, travel := block(x, y, 40, 8), vec(80, 0)
		if i%2 == 1 {
			shape, travel = oneWay(shape), vec(0, 72)
		}
		must(r.AddPlatform(shape, travel, 50))
	}
	r.World.Save(&r.snapshot)
	return r
}

func BenchmarkRichCourse(b *testing.B) {
	r := richRace()
	if jumps := measure(b, len(r.heroes), r.run); jumps < 500 {
		b.Errorf("only %d jumps: the characters are not moving freely", jumps)
	}
}

// One character and a world with 100 moving platforms.
func BenchmarkSnapshotAndRestore(b *testing.B) {
	r := richRace()
	var world collide.Snapshot
	b.ReportAllocs()
	for b.Loop() {
		r.start[0] = r.heroes[0]
		r.World.Save(&world)
		r.heroes[0] = r.start[0]
		r.World.Restore(&world)
	}
}
