package reportpage

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"fmt"
	"html/template"
	"image/png"
	"math"
	"slices"

	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/internal/picture"
	"github.com/coyote/coyote/internal/report"
)

const (
	maxMaps  = 12   // the levels with the most misses
	maxSpots = 1000 // on one map, the worst
	spotSize = 32   // px of level in which misses count as one spot
	border   = 32   // px around a level

	// A map is as wide as the page, unless that would make it smaller than
	// leastScale; then it scrolls.
	pageWidth, leastScale = 1080, 0.4
)

type levelMap struct {
	File          string
	Misses        int
	Image         template.URL
	Width, Height int
	Spots         []*spot // the worst first
}

// A spot is the misses of one kind around one place.
type spot struct {
	At    collide.Vec // their middle, in the level
	Count int
	Way   string

	X, Y, R float64 // on the map
}

// Worst lists the spots worth naming.
func (m levelMap) Worst() []*spot { return m.Spots[:min(len(m.Spots), 3)] }

func maps(r *report.Report) (all []levelMap, leftOut int, err error) {
	misses := gather(r)
	var order []int
	for i := range misses {
		if misses[i].Misses > 0 {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return misses[b].Misses - misses[a].Misses })
	for _, i := range order[:min(len(order), maxMaps)] {
		var world collide.World
		if err := world.ApplyChanges(r.Levels[i].World); err != nil {
			return nil, 0, fmt.Errorf("%s: %w", r.Levels[i].File, err)
		}
		if err := misses[i].draw(&world); err != nil {
			return nil, 0, err
		}
		all = append(all, misses[i])
	}
	return all, len(order) - len(all), nil
}

// gather returns the spots of each level.
func gather(r *report.Report) []levelMap {
	type key struct {
		level   int32
		x, y    float64
		outcome report.Outcome
	}
	levels, spots := make([]levelMap, len(r.Levels)), map[key]*spot{}
	for _, f := range r.Files {
		for _, p := range f.Presses {
			if !p.Outcome.Missed() || p.Level == report.NoLevel {
				continue
			}
			m, at := &levels[p.Level], collide.Vec{X: float64(p.X), Y: float64(p.Y)}
			k := key{p.Level, math.Floor(at.X / spotSize), math.Floor(at.Y / spotSize), p.Outcome}
			s := spots[k]
			if s == nil {
				s = &spot{Way: p.Timing.String()}
				spots[k], m.Spots = s, append(m.Spots, s)
			}
			s.Count++
			s.At = s.At.Add(at.Sub(s.At).Scale(1 / float64(s.Count)))
			m.File, m.Misses = r.Levels[p.Level].File, m.Misses+1
		}
	}
	return levels
}

func (m *levelMap) draw(world *collide.World) error {
	slices.SortStableFunc(m.Spots, func(a, b *spot) int { return cmp.Compare(b.Count, a.Count) })
	m.Spots = m.Spots[:min(len(m.Spots), maxSpots)]

	area, ok := picture.Extent(world)
	if !ok {
		area = collide.Rect{Min: m.Spots[0].At, Max: m.Spots[0].At}
	}
	for _, s := range m.Spots { // an early press can be well above the highest floor
		area.Min.Y = min(area.Min.Y, s.At.Y)
	}
	margin := collide.Vec{X: border, Y: border}
	area = collide.Rect{Min: area.Min.Sub(margin), Max: area.Max.Add(margin)}
	p := picture.Draw(world, area, min(max(pageWidth/(area.Max.X-area.Min.X), leastScale), 3))

	var file bytes.Buffer
	if err := png.Encode(&file, p.RGBA); err != nil {
		return err
	}
	m.Image = template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(file.Bytes()))
	m.Width, m.Height = p.Rect.Dx(), p.Rect.Dy()
	for _, s := range m.Spots {
		at := s.At.Sub(area.Min).Scale(p.Scale)
		// A spot's area shows its count.
		s.X, s.Y, s.R = at.X, at.Y, max(3, min(4*math.Sqrt(float64(s.Count)), 14*math.Sqrt(float64(s.Count)/float64(m.Spots[0].Count))))
	}
	return nil
}
