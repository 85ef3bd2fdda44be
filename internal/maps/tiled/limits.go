package tiled

import (
	"fmt"
	"math"

	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/internal/maps/editor"
)

// Limits on a map together with its tilesets and templates.
const (
	maxGroups   = 100           // inside each other
	maxDepth    = 4 * maxGroups // of anything: in JSON a group is two levels, and it holds more
	maxLayers   = 10_000
	maxTilesets = 10_000
	maxElements = 2_000_000 // of any kind but cells
	maxReach    = 10_000_000
	maxRead     = 2 * editor.MaxBytes // of tilesets and templates

	// Each use of a template or a tile makes a copy, so a small file could ask for
	// any amount of memory. Copies are counted at about these sizes.
	maxCopied     = 64 << 20
	pointBytes    = 16
	outlineBytes  = 72
	propertyBytes = 48
	tileBytes     = 128
)

const split = "split the map into smaller levels"

var errObjects = fmt.Errorf("more than %d objects; %s", editor.MaxObjects, split)

// census counts elements before they are decoded, when a few bytes of file have
// not yet become a few hundred of memory.
type census struct {
	elements, objects, layers, tilesets int
}

// add counts an XML element, or a JSON object in the array of that name.
// Open lists what it lies in, where each group is called by one name.
func (c *census) add(name string, open []string, group string) error {
	groups := 0
	if len(open) > maxGroups {
		for _, outer := range open {
			if outer == group {
				groups++
			}
		}
	}
	c.elements++
	switch name {
	case "object", "objects":
		c.objects++
	case "layer", "group", "imagelayer", "layers":
		c.layers++
	case "tileset", "tilesets":
		c.tilesets++
	}
	switch {
	case groups > maxGroups || len(open) > maxDepth:
		return fmt.Errorf("groups or properties are nested more than %d deep; flatten them", maxGroups)
	case c.objects > editor.MaxObjects:
		return errObjects
	case c.layers > maxLayers:
		return fmt.Errorf("more than %d layers; merge some", maxLayers)
	case c.tilesets > maxTilesets:
		return fmt.Errorf("more than %d tilesets; remove the unused ones", maxTilesets)
	case c.elements > maxElements:
		return fmt.Errorf("more than %d chunks, tiles, points and properties; %s", maxElements, split)
	}
	return nil
}

// spend accounts for a copy that is about to be made.
func (r *reader) spend(bytes int) error {
	if r.copied += bytes; r.copied > maxCopied {
		return fmt.Errorf("the map's shapes and properties take more than %d MiB, counting each use of a tile or template; simplify them or %s", maxCopied>>20, split)
	}
	return nil
}

// checkReach refuses points that are too far away or are not numbers.
func checkReach(points ...collide.Vec) error {
	for _, p := range points {
		switch {
		case math.IsNaN(p.X) || math.IsNaN(p.Y):
			return fmt.Errorf("a position, size or rotation is not a number, which puts it at %g, %g; set it again in Tiled", p.X, p.Y)
		case max(math.Abs(p.X), math.Abs(p.Y)) > maxReach:
			return fmt.Errorf("it reaches %.10g, %.10g; keep it within %d px of the map's origin", p.X, p.Y, maxReach)
		}
	}
	return nil
}
