package route

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/game"
	"github.com/coyote/coyote/level"
)

// timing is how forgiving a link is, and how best to make it.
type timing struct {
	slack   int         // ticks; zero until it is measured
	takeoff collide.Vec // in the middle of its window
	way     int         // of the run up to it; zero for none
	script  script      // from there on
}

// toBeat is zero until a run-up is known, since even one with no slack makes a plainer route.
func (t timing) toBeat() int {
	if t.way == 0 && t.slack == 1 {
		return 0
	}
	return t.slack
}

// enoughSlack is so much slack that other run-ups and rarer jumps are not tried for more.
const enoughSlack = 500 * time.Millisecond

const untimed = math.MaxInt // the slack of a link that needs no press

// measure returns the most slack that any known way to a place has.
func (p *player) measure(s *search, from, to place, ways []attempt) timing {
	best := timing{slack: 1, takeoff: ways[0].parent.feet} // it was done once
	var swept []runUp
	for _, way := range ways {
		start, whole := way.fromPlace()
		if best.slack >= p.ticksIn(MaxSlack) {
			break
		}
		whole = append(whole, whole[len(whole)-1]&lasting)
		presses := p.lastFlight(start, whole[:len(whole)-1])
		if len(presses) == 0 {
			continue
		}
		p.goTo(start)
		for _, b := range whole[:presses[0]] {
			p.step(b)
		}
		takeoff, pace := p.Hero.Pos, wayOf(float64(p.pace()))
		if best.slack == 1 {
			best.takeoff = takeoff
		}
		rest := untimed
		if onFoot := start.stance <= atEdge || start.stance.inAir(); !onFoot {
			_, rest = p.centre(start, whole, presses, to.spot)
			best.slack = max(best.slack, rest)
			continue
		}
		if len(presses) > 1 {
			whole, rest = p.centre(start, whole, presses[1:], to.spot)
		}
		for _, dir := range [...]int{-1, 1} {
			if pace == -dir || rest <= best.slack {
				continue
			}
			for n, from := range p.runUps(s.visits[from], to.spot, takeoff, dir) {
				if n > 0 && best.slack >= p.ticksIn(enoughSlack) {
					break
				}
				run, own := runUp{from, dir}, []script{whole[presses[0]:]}
				if len(presses) > 1 || slices.Contains(swept, run) {
					p.improve(&best, run, own, to.spot, rest)
					continue
				}
				swept = append(swept, run)
				p.improveWithMenu(&best, run, own, to.spot, n == 0)
			}
		}
	}
	best.slack = min(best.slack, p.ticksIn(MaxSlack))
	return best
}

// improve takes a run's best window if it is longer, counting at most so many ticks of it.
func (p *player) improve(best *timing, run runUp, scripts []script, to int32, most int) {
	found := p.sweep(run, scripts, to, best.toBeat())
	if found.slack = min(found.slack, most); found.slack > best.toBeat() {
		*best = found
	}
}

// improveWithMenu also tries the usual jumps, and if it is to be thorough, rarer ones while the slack is small.
func (p *player) improveWithMenu(best *timing, run runUp, own []script, to int32, thorough bool) {
	m := &p.menus.standing[run.way+1]
	p.improve(best, run, distinct(m[likelyJumps], m[otherJumps], own, p.menus.press[:1]), to, untimed)
	if thorough && best.slack < p.ticksIn(enoughSlack) {
		p.improve(best, run, p.menus.more[run.way+1], to, untimed)
	}
	if thorough && best.slack < p.ticksIn(enoughSlack/3) {
		p.improve(best, run, p.menus.everyHold[run.way+1], to, untimed)
	}
}

// lastFlight returns the timed ticks of a script, but for hops that come down again before its end.
func (p *player) lastFlight(from *node, s script) []int {
	presses := timedTicks(s)
	if len(presses) > 1 {
		p.goTo(from)
		first, made := 0, 0
		for _, b := range s[:presses[len(presses)-1]+1] {
			if p.Hero.OnFloor && !p.Hero.Driven() {
				first = made
			}
			if p.step(b); b.timed() {
				made++
			}
		}
		presses = presses[min(first, len(presses)-1):]
	}
	return presses
}

// A runUp is a run one way from a node.
type runUp struct {
	from *node
	way  int
}

// runUps picks the nodes to run at a take-off from: the one that is furthest
// back and, where something moves, one for each part of its timetable.
func (p *player) runUps(v *visit, to int32, takeoff collide.Vec, way int) []*node {
	const mostPhases = 8
	room := p.tuning.Run.Speed * MaxSlack.Seconds() * 1.2
	back := func(n *node) float64 { return (takeoff.X - n.feet.X) * float64(way) }
	nodes := slices.DeleteFunc(slices.Clone(v.nodes), func(n *node) bool { return n.stance != standing || back(n) > room })
	if len(nodes) == 0 {
		return nil
	}
	// A node that is already running is as good as one that is some way further back.
	lead := func(n *node) float64 { return back(n) + float64(p.grain*float64(int(n.way)*way)) }
	slices.SortStableFunc(nodes, func(a, b *node) int { return cmp.Compare(lead(b), lead(a)) })
	if p.spots[v.spot].moves {
		return spread(nodes, 2*mostPhases)
	}
	picked := nodes[:1:1]
	if p.spots[to].moves || len(p.squareAt(takeoff).movers) > 0 {
		near := slices.DeleteFunc(nodes[1:], func(n *node) bool { return back(n) > p.reach/2 || int(n.way) == -way })
		if len(near) > 0 {
			furthest := back(near[0])
			near = slices.DeleteFunc(near, func(n *node) bool { return back(n) < furthest-p.grain })
		}
		return append(picked, spread(near, mostPhases)...)
	}
	if back(nodes[0]) < p.reach { // on a short floor, the speed that it starts with matters
		for start := range 3 {
			if i := slices.IndexFunc(nodes, func(n *node) bool { return int(n.way) == start-1 }); i > 0 {
				picked = append(picked, nodes[i])
			}
		}
	}
	if p.Level.World.Touches(p.feetIn(around(nodes[0].feet)), level.Crumbling|level.Ice) { // the furthest may not be the best
		return append(picked, spread(nodes[1:], mostPhases/4)...)
	}
	return picked
}

// spread picks at most n of a list, evenly.
func spread(nodes []*node, n int) (picked []*node) {
	n = min(n, len(nodes))
	for i := range n {
		picked = append(picked, nodes[i*len(nodes)/n])
	}
	return picked
}

// sweep finds the longest row of ticks along a run on which some script gets to
// a spot. It skips rows that cannot beat one of so many ticks.
func (p *player) sweep(run runUp, scripts []script, to int32, toBeat int) (best timing) {
	p.goTo(run.from)
	var feet []collide.Vec
	for airborne, most := 0, p.ticksIn(MaxSlack); len(feet) < 3*most && airborne < most/2; {
		p.Save(p.scratch(len(feet)))
		feet = append(feet, p.Hero.Pos)
		if p.step(steer(run.way)); p.events.Died || p.events.Goal {
			break
		}
		if stance := p.stance(); stance == falling {
			airborne++
		} else if !p.isStill(run.from, stance) {
			break
		}
	}
	for _, s := range scripts {
		works := func(tick int) bool {
			return tick >= 0 && tick < len(feet) && p.getsTo(p.scratch(tick), run.from, s, to)
		}
		for tick := toBeat; tick < len(feet) && toBeat < p.ticksIn(MaxSlack); tick += toBeat + 1 {
			if !works(tick) {
				continue
			}
			first, last := p.window(tick, works)
			if tick = last + 1; last-first+1 > toBeat {
				toBeat = last - first + 1
				best = timing{toBeat, feet[(first+last)/2], run.way, s}
			}
		}
	}
	return best
}

// window returns the row of ticks that work, around one that does, up to the MaxSlack.
func (p *player) window(tick int, works func(int) bool) (first, last int) {
	first, last = tick, tick
	most := p.ticksIn(MaxSlack)
	for last-first+1 < most && works(last+1) {
		last++
	}
	for last-first+1 < most && works(first-1) {
		first--
	}
	return first, last
}

// centre moves each of some presses to the middle of its window, with all that
// follows it. It returns the new script and the narrowest of those windows.
func (p *player) centre(from *node, s script, presses []int, to int32) (script, int) {
	p.goTo(from)
	start := p.scratch(0)
	p.Save(start)
	presses = slices.Clone(presses)
	var narrowest int
	for range min(len(presses), 2) { // moving one changes the windows of the others
		narrowest = untimed
		for i, press := range presses {
			first, last := p.window(0, func(by int) bool {
				moved := shift(s, press, by)
				return moved != nil && p.getsTo(start, from, moved, to)
			})
			by := (first + last) / 2
			s, narrowest = shift(s, press, by), min(narrowest, last-first+1)
			for later := i; later < len(presses); later++ {
				presses[later] += by
			}
		}
	}
	return s, narrowest
}

// shift moves a script from some tick on, or returns nil if that would lose a press.
func shift(s script, tick, by int) script {
	if by < 0 {
		if tick+by < 0 || slices.ContainsFunc(s[tick+by:tick], buttons.timed) {
			return nil
		}
		return slices.Concat(s[:tick+by], s[tick:])
	}
	var wait buttons
	if tick > 0 {
		wait = s[tick-1] & lasting
	}
	return slices.Concat(s[:tick], s[tick:].after(wait, by))
}

// getsTo reports whether a script comes to a spot before any other, or to a goal, which is better still.
func (p *player) getsTo(start *game.State, from *node, s script, to int32) bool {
	p.restart(start, from)
	flown, lastPress := false, 0
	for tick, b := range s {
		if b.timed() {
			lastPress = tick
		}
	}
	for tick := range len(s) + p.ticksIn(4*longFall) {
		if !p.step(s.at(tick)) || p.events.Died {
			return false
		}
		stance := p.stance()
		if flown = flown || stance == falling; p.events.Goal || p.isAt(to, stance) && (flown || to != from.spot) {
			return true
		}
		if p.hasFallenPast(&p.spots[to], s, tick) || stance != falling && (flown && tick > lastPress || tick > len(s)+p.ticksIn(time.Second/4) || !p.isStill(from, stance)) {
			return false
		}
	}
	return false
}
