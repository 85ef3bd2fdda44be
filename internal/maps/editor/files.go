package editor

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"
)

// ReadFile reads a file of at most MaxBytes.
func ReadFile(fsys fs.FS, name string) ([]byte, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var data bytes.Buffer
	if info, err := file.Stat(); err == nil {
		if info.Size() > MaxBytes {
			return nil, tooLarge(name)
		}
		data.Grow(int(max(info.Size(), 0)) + bytes.MinRead)
	}
	// A pipe has no size. One byte past the limit shows that it is too large.
	if _, err := data.ReadFrom(io.LimitReader(file, MaxBytes+1)); err != nil {
		return nil, err
	}
	return data.Bytes(), CheckSize(name, data.Bytes())
}

// CheckSize refuses more than MaxBytes.
func CheckSize(name string, data []byte) error {
	if len(data) > MaxBytes {
		return tooLarge(name)
	}
	return nil
}

func tooLarge(name string) error {
	return fmt.Errorf("%s: larger than %d MiB; split it into smaller levels", name, MaxBytes>>20)
}

// Nearest returns the first file whose name fits, beside the file called from or
// in a folder above it. It returns "" if there is none.
func Nearest(fsys fs.FS, from string, fits func(name string) bool) string {
	const highest = 32 // a relative path has no top: there is always another ".."
	folder := Clean(from + "/..")
	for range highest {
		entries, _ := fs.ReadDir(fsys, folder) // a folder that cannot be listed holds nothing for us
		for _, entry := range entries {
			if !entry.IsDir() && fits(entry.Name()) {
				return Locate(strings.TrimSuffix(folder, "/")+"/", entry.Name())
			}
		}
		if path.Base(folder) == "/" {
			break
		}
		folder = Clean(folder + "/..")
	}
	return ""
}

// Coordinate is a number that JSON may not give as null, which would read as 0.
type Coordinate float64

// UnmarshalJSON implements [json.Unmarshaler].
func (c *Coordinate) UnmarshalJSON(text []byte) error {
	if string(text) == "null" {
		return errors.New("a coordinate is null, where a number should be")
	}
	return json.Unmarshal(text, (*float64)(c))
}

// Quoted lists names for a message: the first few, if there are many.
func Quoted(names []string) string {
	const most = 40
	var list []string
	for _, name := range names[:min(len(names), most)] {
		list = append(list, fmt.Sprintf("%.80q", name))
	}
	if len(names) > most {
		list = append(list, fmt.Sprintf("and %d more", len(names)-most))
	} else if len(names) == 0 {
		return "none"
	}
	return strings.Join(list, ", ")
}
