package collide

import (
	"iter"
	"slices"
)

// A list keeps items in order of ID. Searches then visit them in an order that
// does not depend on how the world came to be.
type list struct {
	slots []*item // with vacant where one was taken out
	ids   []ID    // of each slot
	count int     // of items
}

// vacant meets nothing, so a search need not know of it. It never changes.
var vacant = &item{reach: nowhere}

// shortMove is how many slots are cheap to move along. Further from the end, a
// removal leaves a vacant slot, so that it costs the same in any world.
const shortMove = 256

func (l *list) find(id ID) *item {
	// Until something is removed, ID n is the nth item.
	i := int(id - 1)
	if uint(i) >= uint(len(l.ids)) || l.ids[i] != id {
		var ok bool
		if i, ok = slices.BinarySearch(l.ids, id); !ok {
			return nil
		}
	}
	if l.slots[i] == vacant {
		return nil
	}
	return l.slots[i]
}

// toggle adds it to the list, or removes it if it is there.
func (l *list) toggle(it *item) (added bool) {
	i, ok := slices.BinarySearch(l.ids, it.id)
	switch {
	case !ok:
		l.slots, l.ids = slices.Insert(l.slots, i, it), slices.Insert(l.ids, i, it.id)
	case l.slots[i] == vacant:
		l.slots[i] = it
	default:
		l.remove(i)
		return false
	}
	l.count++
	return true
}

func (l *list) remove(i int) {
	if l.count--; len(l.slots)-i <= shortMove {
		l.slots, l.ids = slices.Delete(l.slots, i, i+1), slices.Delete(l.ids, i, i+1)
	} else {
		l.slots[i] = vacant
	}
	if len(l.slots) > 2*l.count {
		l.slots, l.ids = slices.DeleteFunc(l.slots, func(it *item) bool { return it == vacant }), l.ids[:l.count]
		for i, it := range l.slots {
			l.ids[i] = it.id
		}
	}
}

func (l *list) all() iter.Seq[*item] {
	return func(yield func(*item) bool) {
		for _, it := range l.slots {
			if it != vacant && !yield(it) {
				return
			}
		}
	}
}
