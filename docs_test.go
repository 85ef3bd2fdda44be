package coyote_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"
)

func TestDocsGiveTheTicksThatAreForgiven(t *testing.T) {
	page := string(must(os.ReadFile("docs/rules.md")))
	for _, window := range []int{85, 100, 120, 150} {
		row := fmt.Sprintf("| %d ms |", window)
		for _, hz := range []time.Duration{30, 50, 60, 120, 144, 240} {
			g := newGame(t, ledge).set("jump.coyote", fmt.Sprint(window, "ms"))
			g.dt = time.Second / hz
			g.until(right, leftFloor)
			forgiven := 0
			for ghost := *g.Character; ghost.Update(g.world, g.dt, press).Jump.Jumped(); ghost = *g.Character {
				forgiven++
				g.tick(right)
			}
			row += fmt.Sprintf(" %d |", forgiven)
		}
		if !strings.Contains(page, row) {
			t.Errorf("docs/rules.md lacks the row %s", row)
		}
	}
}
