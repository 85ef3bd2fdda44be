// Package images opens the image files that a map's art is in.
package images

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	_ "image/gif" // the formats that level editors take
	_ "image/jpeg"
	_ "image/png"
	"io/fs"

	_ "golang.org/x/image/bmp" // likewise

	"github.com/coyote/coyote/internal/maps/editor"
)

// Limits on what one level's art may take of a graphics card.
const (
	maxSide   = 8192
	maxPixels = 128 << 20 // over all images
)

// Each reads the files that are images within the limits, and calls use for each.
// It returns the names of the rest, and an error that says what is wrong with them.
func Each(fsys fs.FS, names []string, use func(name string, file []byte) error) (missing []string, err error) {
	var errs []error
	pixels := 0
	for _, name := range names {
		file, size, err := read(fsys, name)
		if err == nil && pixels+size > maxPixels {
			err = fmt.Errorf("with it, the images have more than %d million pixels; use fewer or smaller ones", maxPixels>>20)
		}
		if err == nil {
			pixels, err = pixels+size, use(name, file)
		}
		if err != nil {
			missing, errs = append(missing, name), append(errs, fmt.Errorf("image %s: %w", name, err))
		}
	}
	return missing, errors.Join(errs...)
}

func read(fsys fs.FS, name string) (file []byte, pixels int, err error) {
	file, err = editor.ReadFile(fsys, name)
	if cannot, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, 0, cannot.Err
	} else if err != nil {
		return nil, 0, err
	}
	size, _, err := image.DecodeConfig(bytes.NewReader(file))
	switch {
	case err != nil:
		return nil, 0, fmt.Errorf("%w; save it as PNG", err)
	case min(size.Width, size.Height) < 1 || max(size.Width, size.Height) > maxSide:
		return nil, 0, fmt.Errorf("it is %d x %d px; use 1 to %d on a side", size.Width, size.Height, maxSide)
	}
	return file, size.Width * size.Height, nil
}
