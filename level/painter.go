package level

import (
	"cmp"
	"math"
	"slices"

	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/internal/maps/art"
	"github.com/coyote/coyote/internal/maps/editor"
)

// A painter lists a map's art from back to front.
type painter struct {
	*builder
	art.Sheet
}

// listArt leaves the art out if there is too much: the level can be played all the same.
func (b *builder) listArt() {
	p, m := painter{builder: b}, b.source
	n := p.countTiles()
	if n > art.MaxPieces {
		b.warn("the art is left out: it has %d tiles, and the limit is %d; split the map into smaller levels", n, art.MaxPieces)
		return
	}
	p.Pieces = make([]art.Piece, 0, n+len(m.Pictures))
	pictures := slices.SortedStableFunc(slices.Values(m.Pictures), func(a, b editor.Picture) int {
		return cmp.Or(cmp.Compare(a.Above, b.Above), cmp.Compare(min(len(a.File), 1), min(len(b.File), 1))) // colours first
	})
	for drawn := range len(m.Layers) + 1 {
		for ; len(pictures) > 0 && pictures[0].Above <= drawn; pictures = pictures[1:] {
			p.picture(pictures[0])
		}
		if layer := drawn; drawn < len(m.Layers) {
			if m.TopFirst {
				layer = len(m.Layers) - 1 - drawn
			}
			p.layer(layer)
		}
	}
	list, err := art.New(p.Sheet)
	if b.Art = (*Art)(list); err != nil {
		b.warn("the art is left out: %v", err)
	}
}

func (p *painter) countTiles() (n int) {
	for _, t := range p.reading.Things {
		if l := &p.source.Layers[t.Layer]; l.Opacity > 0 && t.Object == nil && l.Palette[t.Tile].File != "" {
			n += t.Count
		}
	}
	for _, l := range p.source.Layers {
		n += len(l.Painted)
	}
	return n
}

// stamp adds an image as a layer shows it, and returns its index.
func (p *painter) stamp(layer string, look editor.Look, i editor.Image, at collide.Vec) uint32 {
	s := art.Sprite{Image: i.File, Source: i.Source, Corners: i.Corners, Opacity: look.Opacity * (1 - i.Fade), Tint: look.Tint, Layer: layer}
	from := collide.Vec{X: float64(look.ScrollFrom.X * look.Scroll.X), Y: float64(look.ScrollFrom.Y * look.Scroll.Y)}
	p.Stamps = append(p.Stamps, art.Stamp{Sprite: s.Moved(at.Sub(from)), Scroll: look.Scroll})
	return uint32(len(p.Stamps) - 1)
}

func (p *painter) picture(pic editor.Picture) {
	if pic.Opacity > 0 {
		n := p.stamp(pic.Name, pic.Look, pic.Image, collide.Vec{})
		p.Stamps[n].RepeatX, p.Stamps[n].RepeatY = pic.RepeatX, pic.RepeatY
		p.Pieces = append(p.Pieces, art.Piece{Stamp: n})
	}
}

func (p *painter) layer(layer int) {
	l := &p.source.Layers[layer]
	if l.Opacity == 0 {
		return
	}
	first := uint32(len(p.Stamps))
	for _, paint := range l.Paints {
		p.stamp(l.Name, l.Look, paint, l.Origin)
	}
	for _, piece := range l.Painted {
		piece.Stamp += first
		piece.Shape = p.cellShapes[cell{layer, int(math.Round(float64(piece.X) / l.Cell.X)), int(math.Round(float64(piece.Y) / l.Cell.Y))}]
		p.Pieces = append(p.Pieces, piece)
	}
	p.cells(layer)
	p.objects(l)
}

func (p *painter) cells(layer int) {
	l, start := &p.source.Layers[layer], len(p.Pieces)
	stamps := make([]uint32, len(l.Palette))
	for n, t := range l.Palette {
		if t.File != "" {
			stamps[n] = p.stamp(l.Name, l.Look, t.Image, l.Origin)
		}
	}
	for _, c := range l.Chunks {
		for i, n := range c.Cells {
			if col, row := c.Col+i%c.Cols, c.Row+i/c.Cols; l.Palette[n].File != "" {
				at := cornerOf(l, col, row).Sub(l.Origin)
				p.Pieces = append(p.Pieces, art.Piece{X: float32(at.X), Y: float32(at.Y), Stamp: stamps[n], Shape: p.cellShapes[cell{layer, col, row}]})
			}
		}
	}
	// The order shows where tiles are larger than their cells.
	order := func(a, b float32, backward bool) int {
		if backward {
			a, b = b, a
		}
		return cmp.Compare(a, b)
	}
	if len(l.Chunks) > 1 || l.Leftward || l.Upward {
		slices.SortFunc(p.Pieces[start:], func(a, b art.Piece) int { return cmp.Or(order(a.Y, b.Y, l.Upward), order(a.X, b.X, l.Leftward)) })
	}
}

func (p *painter) objects(l *editor.Layer) {
	var shown []*editor.Object
	for i := range l.Objects {
		if o := &l.Objects[i]; o.File != "" && !o.Hidden {
			shown = append(shown, o)
		}
	}
	if l.ByHeight {
		slices.SortStableFunc(shown, func(a, b *editor.Object) int { return cmp.Compare(a.Depth, b.Depth) })
	}
	for _, o := range shown {
		n, id := p.stamp(l.Name, l.Look, o.Image, collide.Vec{}), p.objectShapes[o]
		home, _ := p.World.Bounds(id)
		_, moves := p.World.Path(id)
		p.Stamps[n].Object, p.Stamps[n].Home, p.Stamps[n].Moves = o.ID, home.Min, moves
		p.Pieces = append(p.Pieces, art.Piece{Stamp: n, Shape: id})
	}
}
