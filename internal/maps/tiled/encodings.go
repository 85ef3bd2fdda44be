//go:build !coyote_playground

package tiled

import "golang.org/x/text/encoding/ianaindex"

var encodingCalled = ianaindex.IANA.Encoding
