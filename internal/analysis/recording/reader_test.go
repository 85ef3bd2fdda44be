package recording_test

import (
	"bytes"
	"testing"
	"time"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/internal/analysis/recording"
	"github.com/coyote/coyote/playtest"
)

func TestEachRespawnIsReadAsACharacterOfItsOwn(t *testing.T) {
	const ticks = 1000
	place := func(tick int) collide.Vec { return collide.Vec{X: float64(tick / 3)} } // each repeats, and there are many
	hero, err := coyote.New(coyote.DefaultTuning(), collide.Vec{})
	if err != nil {
		t.Fatal(err)
	}
	var file bytes.Buffer
	rec, world := playtest.New(&file), new(collide.World)
	for tick := range ticks {
		hero.Respawn(place(tick))
		rec.Update(hero, world, time.Second/60, coyote.Input{})
	}
	if err := rec.Close(); err != nil {
		t.Fatal(err)
	}

	r, err := recording.NewReader(&file)
	if err != nil {
		t.Fatal(err)
	}
	for tick := range ticks {
		got, err := r.Next()
		if err != nil || got.Hero.Pos != place(tick) {
			t.Fatalf("tick %d: got %+v, %v", tick, got, err)
		}
		got.Hero.Pos.Y++
	}
}
