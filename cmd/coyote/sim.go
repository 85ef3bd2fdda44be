package main

import (
	"fmt"

	"github.com/alecthomas/kong"

	"github.com/coyote/coyote/internal/sim"
)

type simCommand struct {
	levelArgument
	Hold  []sim.Hold `placeholder:"BUTTON:FIRST-LAST" help:"Hold left, right, down or jump on these ticks, counted from 0. The first is the press. Repeatable."`
	Hz    tickRate   `default:"60" help:"Ticks a second."`
	Ticks tickCount  `default:"120" help:"How many ticks to run."`
	JSON  bool       `help:"Print every tick and event as JSON."`
	tuningFlags
}

func (c *simCommand) Run(ctx *kong.Context) error {
	if len(ctx.Args) == 1 { // just "sim"
		return sim.Demo(ctx.Stdout)
	}

	tuning, err := c.tuning()
	if err != nil {
		return err
	}
	lvl, err := c.load()
	if err != nil {
		return err
	}
	for _, hold := range c.Hold {
		if hold.First >= int(c.Ticks) {
			fmt.Fprintf(ctx.Stderr, "coyote: --hold %s starts after the last tick, %d; raise --ticks to reach it\n", hold, c.Ticks-1)
		}
	}

	run, err := sim.New(sim.Script{Level: lvl, Tuning: tuning, Hz: int(c.Hz), Ticks: int(c.Ticks), Holds: c.Hold})
	if err != nil {
		return err
	}
	if c.JSON {
		return run.WriteJSON(ctx.Stdout)
	}
	return run.WriteText(ctx.Stdout)
}
