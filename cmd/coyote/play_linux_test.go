package main

import (
	"os"
	"os/exec"
	"testing"
)

// A process of its own, since Ebitengine starts only once in each.
func TestPlayWithNoDisplayPointsToSim(t *testing.T) {
	cmd := exec.CommandContext(t.Context(), "go", "run", ".")
	cmd.Env = append(os.Environ(), "DISPLAY=", "WAYLAND_DISPLAY=")
	out, err := cmd.CombinedOutput()
	if err == nil {
		t.Error("succeeded, want a failure")
	}
	mustMention(t, string(out), "no display", "coyote sim")
}
