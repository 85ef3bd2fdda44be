package web

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

const (
	manifestFile    = ".coyote-export.json"
	manifestVersion = 1
)

// manifest lists what an export wrote, so that the next replaces only that.
type manifest struct {
	Version int               `json:"version"`
	Files   map[string]string `json:"files"` // SHA-256 by name
}

// Export writes the site into dir, which it creates if need be. If a file is
// in the way that an earlier export did not write, or that has been edited
// since, it writes nothing.
func (s Site) Export(dir string) error {
	files := s.files()
	names := slices.Sorted(maps.Keys(files))
	// Once so as to refuse before the slow build, and again in case the folder changed during it.
	if err := checkOwn(dir, names); err != nil {
		return err
	}
	contents, written := map[string][]byte{}, manifest{manifestVersion, map[string]string{}}
	for _, name := range names {
		data, err := files[name]()
		if err != nil {
			return err
		}
		contents[name], written.Files[name] = data, digest(data)
	}
	if err := checkOwn(dir, names); err != nil {
		return err
	}

	var err error
	if contents[manifestFile], err = json.MarshalIndent(written, "", "\t"); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	for _, name := range append(names, manifestFile) {
		if err := os.WriteFile(filepath.Join(dir, name), contents[name], 0o644); err != nil {
			return err
		}
	}
	return nil
}

// checkOwn fails unless each name is free, or just as an export left it.
func checkOwn(dir string, names []string) error {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is a file; name a folder to export to", dir)
	}
	var last manifest
	err := checkFile(filepath.Join(dir, manifestFile), func(data []byte) bool {
		return json.Unmarshal(data, &last) == nil && last.Version == manifestVersion
	})
	if err != nil {
		return err
	}
	for _, name := range names {
		if err := checkFile(filepath.Join(dir, name), func(data []byte) bool { return digest(data) == last.Files[name] }); err != nil {
			return err
		}
	}
	return nil
}

// checkFile fails if there is anything at name but a plain file that own accepts.
func checkFile(name string, own func([]byte) bool) error {
	info, err := os.Lstat(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	if info.Mode().IsRegular() {
		data, err := os.ReadFile(name)
		if err != nil || own(data) {
			return err
		}
	}
	return fmt.Errorf("%s is not as an export left it, so nothing was written; move it away, or export to another folder", name)
}

func digest(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }
