package main

import "testing"

func TestNoTapChangesTheBounce(t *testing.T) {
	want := fly(-1, -1)
	for press := range 30 {
		if got := fly(press, press+1); got != want {
			t.Errorf("a tap on tick %d bounces %v px, want %v", press, got, want)
		}
	}
}
