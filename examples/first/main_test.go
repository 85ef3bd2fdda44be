package main

import (
	"testing"

	"github.com/coyote/coyote/route"
)

func TestTheLevelCanBeBeaten(t *testing.T) {
	result, err := route.Find(t.Context(), newGame(), dt, route.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if result.Verdict != route.Reached {
		t.Errorf("%s; the nearest miss is %+v", result.Verdict, result.Miss)
	}
}
