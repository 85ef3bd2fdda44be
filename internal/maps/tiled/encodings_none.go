//go:build coyote_playground

package tiled

import "golang.org/x/text/encoding"

// The browser playground reads no maps, and the tables of old encodings would be a tenth of its download.
func encodingCalled(string) (encoding.Encoding, error) { return nil, nil }
