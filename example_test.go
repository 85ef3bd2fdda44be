package coyote_test

import (
	"fmt"
	"log"
	"time"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/level"
)

// The player runs off a ledge and presses jump three ticks too late.
func ExampleCharacter_Update() {
	lvl, err := level.Parse([]byte(".P\n##....####"))
	if err != nil {
		log.Fatal(err)
	}
	hero, err := coyote.New(coyote.DefaultTuning(), lvl.Spawn)
	if err != nil {
		log.Fatal(err)
	}
	for tick := range 60 {
		input := coyote.Input{Move: 1, Pressed: tick == 11, Held: tick >= 11}
		events := hero.Update(lvl.World, time.Second/60, input)
		if events.Jump.Jumped() {
			fmt.Println(events.Jump)
		}
		if events.Landed {
			fmt.Printf("landed at x = %.0f\n", hero.Pos.X)
		}
	}
	// Output:
	// jump from ground, 50ms late
	// landed at x = 145
}

func ExampleTuning_Set() {
	tuning := coyote.DefaultTuning()
	tuning.Jump.Height = 64
	fmt.Println(tuning.Set("jump.coyote", "80ms"), tuning.Jump.Coyote)
	fmt.Println(tuning.Set("jump.buffer", "-20ms"))
	// Output:
	// <nil> 80ms
	// jump.buffer is -20ms; use 0 to 10000ms
}

// Frames come at 100 a second and ticks at 25, so a press waits for its tick.
func ExampleClock_Advance() {
	clock := coyote.Clock{Tick: time.Second / 25}
	for frame := range 9 {
		input := coyote.Input{Pressed: frame == 1}
		for in := range clock.Advance(time.Second/100, input) {
			fmt.Println("frame", frame, "ticks; pressed:", in.Pressed)
		}
	}
	fmt.Println("draw", clock.Fraction(), "of the way to the next tick")
	// Output:
	// frame 3 ticks; pressed: true
	// frame 7 ticks; pressed: false
	// draw 0.25 of the way to the next tick
}
