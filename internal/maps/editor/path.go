package editor

import (
	"path"
	"strings"
)

// Locate is the path of a file that the file named holder refers to.
func Locate(holder, source string) string {
	source = strings.ReplaceAll(source, `\`, "/")
	if path.IsAbs(source) || strings.Index(source, ":/") == 1 {
		return source
	}
	folder, _ := path.Split(holder)
	return Clean(folder + source)
}

// Clean is [path.Clean], but keeps the two slashes that start a Windows network path.
func Clean(name string) string {
	if strings.HasPrefix(name, "//") {
		return "/" + path.Clean(name)
	}
	return path.Clean(name)
}
