package collide

import "iter"

// The broad phase is a stack of hashed grids, each with bins four times as wide
// as the one below. An item goes in one bin only: the one under its top-left
// corner, on the lowest tier whose bins are as big as it is. Moving it is
// therefore cheap, and empty space costs nothing.
const (
	smallestBin = 64 // px
	tierCount   = 12 // enough for one bin to hold the whole world
	fewItems    = 8  // up to here, looking at all of them is quicker
)

type bins struct {
	tiers  [tierCount]tier
	height int     // tiers from here up have always been empty
	chains []*item // a hash table; its length is a power of two
	count  int
}

type tier struct {
	items   []*item
	largest Vec // the widest and tallest reach that it has held
}

type bin struct{ tier, x, y int32 }

// binned is an item's place in the bins.
type binned struct {
	bin  bin
	next *item // the next in its chain, by ID
}

func binSize(tier int32) float64 { return float64(int64(smallestBin) << (2 * tier)) }

func binAt(tier int32, p Vec) bin {
	// Counting from the far corner of the world keeps every index positive.
	const edge, most = 1 << 25, 1 << 21
	per := 1 / binSize(tier)
	return bin{tier, int32(index((p.X+edge)*per, most)), int32(index((p.Y+edge)*per, most))}
}

func binFor(r Rect) bin {
	size, tier := max(r.Max.X-r.Min.X, r.Max.Y-r.Min.Y), int32(0)
	for tier < tierCount-1 && binSize(tier) < size {
		tier++
	}
	return binAt(tier, r.Min)
}

func (b *bins) chain(at bin) **item {
	hash := uint32(at.x)*0x9e3779b1 + uint32(at.y)*0x85ebca77 + uint32(at.tier)*0xc2b2ae3d
	return &b.chains[(hash^hash>>15)&uint32(len(b.chains)-1)]
}

// place returns the link in its chain that does or should point at it.
func (b *bins) place(it *item) **item {
	link := b.chain(it.bin)
	for *link != nil && (*link).id < it.id {
		link = &(*link).next
	}
	return link
}

func (b *bins) link(it *item) {
	link := b.place(it)
	it.next, *link = *link, it
}

func (b *bins) unlink(it *item) { *b.place(it) = it.next }

func (b *bins) add(it *item) {
	if b.count++; 2*b.count > len(b.chains) {
		b.chains = make([]*item, max(16, 2*len(b.chains)))
		for _, t := range b.tiers {
			for i := len(t.items) - 1; i >= 0; i-- { // backwards, so that each goes first in its chain
				b.link(t.items[i])
			}
		}
	}
	it.bin = binFor(it.reach)
	b.height = max(b.height, int(it.bin.tier)+1)
	toggle(&b.tiers[it.bin.tier].items, it)
	b.tiers[it.bin.tier].allow(it.reach)
	b.link(it)
}

func (t *tier) allow(reach Rect) {
	if size := reach.Max.Sub(reach.Min); size.X > t.largest.X || size.Y > t.largest.Y {
		t.largest = Vec{max(t.largest.X, size.X), max(t.largest.Y, size.Y)}
	}
}

func (b *bins) remove(it *item) {
	b.count--
	toggle(&b.tiers[it.bin.tier].items, it)
	b.unlink(it)
}

// update follows a change of it.reach.
func (b *bins) update(it *item) {
	switch to := binFor(it.reach); {
	case to.tier != it.bin.tier:
		b.remove(it)
		b.add(it)
	case to != it.bin:
		b.unlink(it)
		it.bin = to
		b.link(it)
	}
	b.tiers[it.bin.tier].allow(it.reach)
}

// near yields each item whose reach meets r.
func (w *World) near(r Rect) iter.Seq[*item] {
	return func(yield func(*item) bool) {
		if len(w.items) <= fewItems {
			scan(w.items, r, yield)
		} else {
			w.bins.search(r, yield)
		}
	}
}

func scan(items []*item, r Rect, yield func(*item) bool) bool {
	for _, it := range items {
		if it.reach.meets(r) && !yield(it) {
			return false
		}
	}
	return true
}

func (b *bins) search(r Rect, yield func(*item) bool) {
	for tier := range int32(b.height) {
		if len(b.tiers[tier].items) > 0 && !b.searchTier(tier, r, yield) {
			return
		}
	}
}

func (b *bins) searchTier(tier int32, r Rect, yield func(*item) bool) bool {
	items := b.tiers[tier].items
	size, side := r.Max.Sub(r.Min), binSize(tier)
	if len(items) <= fewItems || !((size.X+side)*(size.Y+side) <= float64(len(items))*side*side) {
		return scan(items, r, yield)
	}
	from, to := binAt(tier, r.Min.Sub(b.tiers[tier].largest).Sub(Vec{skin, skin})), binAt(tier, r.Max)
	for y := from.y; y <= to.y; y++ {
		for x := from.x; x <= to.x; x++ {
			at := bin{tier, x, y}
			for it := *b.chain(at); it != nil; it = it.next {
				if it.bin == at && it.reach.meets(r) && !yield(it) {
					return false
				}
			}
		}
	}
	return true
}
