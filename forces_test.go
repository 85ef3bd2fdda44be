package coyote_test

import (
	"math"
	"testing"
	"time"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/collide"
)

func TestLowerMaxFallSlowsAFallButNotALaunch(t *testing.T) {
	for name, slow := range map[string]func(*game){
		"tuning":       func(g *game) { g.set("jump.max_fall", "60") },
		"surroundings": func(g *game) { g.Surroundings.MaxFall = 60 },
	} {
		atEachRate(t, nil, func(g *game) {
			g.tune(coyote.DefaultTuning()).wait(time.Second, idle)
			slow(g)
			g.wait(300*ms, idle)
			g.want("the fall by "+name, g.Vel.Y, 60, 0)
			g.Launch(vec(0, 500), 0)
			g.wait(300*ms, idle)
			g.want("the launch by "+name, g.Vel.Y, 500, 0)
		})
	}
}

func TestWindMovesACharacterAtItsOwnSpeed(t *testing.T) {
	for _, shapes := range [][]collide.Shape{nil, {ground}} {
		eachWay(t, shapes, func(g *game, side float64) {
			g.Surroundings.Wind.X = side * 40
			g.wait(time.Second, idle)
			g.want("x", g.Pos.X, side*40, 1e-3)
		})
	}
}

func TestWindAgainstAWallLeavesNoSpeedBehind(t *testing.T) {
	eachWay(t, []collide.Shape{ground, block(10, -40, 16, 40)}, func(g *game, side float64) {
		g.Surroundings.Wind.X = side * 40
		g.wait(time.Second, idle)
		g.wantAlways("on the wall", 200*ms, idle, func(coyote.Events) bool { return g.OnWall && g.Vel.X == 0 })
	})
}

func TestUpdraughtLiftsACharacterOffTheFloor(t *testing.T) {
	eachWay(t, []collide.Shape{ground}, func(g *game, _ float64) {
		g.Surroundings = coyote.Surroundings{MaxFall: 100, Wind: vec(0, -160)}
		g.wait(time.Second, idle)
		g.want("the rise", g.Vel.Y, -60, 0)
	})
}

func TestGravityScaleDividesTheHeightOfAJump(t *testing.T) {
	for scale, height := range map[float64]float64{0: 45, 1: 45, 0.5: 90, 1.5: 30} {
		atEachRate(t, []collide.Shape{ground}, func(g *game) {
			g.Surroundings.GravityScale = scale
			g.tick(press)
			g.until(hold, landed)
			g.want("the height", g.top, height, 0.1)
		})
	}
}

func TestBadSurroundingsLeaveTheCharacterFinite(t *testing.T) {
	for _, bad := range []float64{math.NaN(), math.Inf(1), math.Inf(-1), -1, 1e300} {
		g := newGame(t, ground)
		g.Surroundings = coyote.Surroundings{Wind: vec(bad, bad), GravityScale: bad, MaxFall: bad}
		g.Bounce(bad, bad)
		if g.ticks(20, press); g.Pos.Sub(g.Pos) != vec(0, 0) || g.Vel.Sub(g.Vel) != vec(0, 0) {
			t.Errorf("%v leaves it at %v, going %v", bad, g.Pos, g.Vel)
		}
	}
}

func TestExtraSpeedFadesOverTheSetTimeWhileSteeringWorks(t *testing.T) {
	eachWay(t, []collide.Shape{ground}, func(g *game, side float64) {
		g.set("run.speed", "150", "run.fade_time", "1000ms").Launch(vec(side*400, 0), 0)
		g.wait(500*ms, coyote.Input{Move: side})
		g.want("the speed halfway", g.Vel.X*side, 275, 1e-3)

		onward := *g.Character
		g.wait(500*ms, coyote.Input{Move: side})
		g.want("the speed at the end", g.Vel.X*side, 150, 1e-3)
		g.want("the distance", g.Pos.X*side, 275, 1e-3)

		*g.Character = onward
		if g.wait(300*ms, coyote.Input{Move: -side}); g.Vel.X*side >= 0 {
			t.Errorf("at %v a tick, steering back leaves %v", g.dt, g.Vel)
		}
	})
}

func TestBounceIsHigherWhileJumpIsHeld(t *testing.T) {
	for in, height := range map[coyote.Input]float64{idle: 20, hold: 80} {
		atEachRate(t, []collide.Shape{ground}, func(g *game) {
			g.tick(idle)
			g.Bounce(20, 80)
			g.until(in, landed)
			g.want("the height", g.top, height, 0.15)
		})
	}
}

func TestWallSlidingNeedsAPushAndAFall(t *testing.T) {
	eachWay(t, []collide.Shape{block(8, -200, 16, 900)}, func(g *game, side float64) {
		push := coyote.Input{Move: side}
		sliding := func(coyote.Events) bool { return g.WallSliding() }
		not := func(coyote.Events) bool { return !g.WallSliding() }
		g.wantAlways("not sliding, with the move off", 200*ms, push, not)
		g.set("wall.slide_speed", "50").wantAlways("sliding", 200*ms, push, sliding)
		g.wantAlways("not sliding, once let go", 100*ms, idle, not)
		g.Launch(vec(0, -400), 0)
		g.wantAlways("not sliding, on the way up", 100*ms, push, not)
	})
}

func TestRespawnKeepsTheBodySettingsThatAreTheGames(t *testing.T) {
	g := newGame(t, ground)
	id := must(g.world.AddBody(&g.Body, 0))
	g.Ignore.Tags, g.PushSpeed, g.SlideOnSlope = 4, 30, true
	if g.Respawn(vec(50, 0)); g.Ignore.Tags != 4 || g.PushSpeed != 30 || !g.SlideOnSlope || g.Shape != id {
		t.Errorf("it is %+v", g.Body)
	}
	if g.tick(idle); first(g.world.Bounds(id)) != g.Box() {
		t.Error("its shape stayed behind")
	}
}
