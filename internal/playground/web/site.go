package web

import (
	"bytes"
	"embed"
	"encoding/json"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/coyote/coyote/internal/inspect/panel"
	"github.com/coyote/coyote/internal/inspect/serve"
	"github.com/coyote/coyote/internal/playground/source"
)

const (
	wasmFile   = "playground.wasm"
	loaderFile = "wasm_exec.js"
	setupFile  = "setup.json"
)

//go:embed page/*.html page/*.css page/*.js
var page embed.FS

// Site is the playground's web page. Its parts are asked for only when they
// are needed, so a page can be on screen while the program is being compiled.
type Site struct {
	Setup   func() (source.Setup, error)
	Program func() (Program, error)
}

// files returns a way to get each of the site's files, by name.
func (s Site) files() map[string]func() ([]byte, error) {
	files := map[string]func() ([]byte, error){
		setupFile: func() ([]byte, error) {
			setup, err := s.Setup()
			if err != nil {
				return nil, err
			}
			return json.Marshal(setup)
		},
		wasmFile: func() ([]byte, error) {
			p, err := s.Program()
			return p.Wasm, err
		},
		loaderFile: func() ([]byte, error) {
			p, err := s.Program()
			return p.Loader, err
		},
	}
	add := func(fsys fs.FS, pattern string) {
		names, _ := fs.Glob(fsys, pattern) // fails only on a malformed pattern
		for _, name := range names {
			files[path.Base(name)] = func() ([]byte, error) { return fs.ReadFile(fsys, name) }
		}
	}
	add(panel.Files, "*.js")
	add(panel.Files, "*.css")
	add(page, "page/*")
	return files
}

// Handler serves the site. Loading the page again asks for the setup again.
func (s Site) Handler() http.Handler {
	files := s.files()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := strings.TrimPrefix(r.URL.Path, "/")
		if name == "" {
			name = "index.html"
		}
		get, ok := files[name]
		if !ok {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Cache-Control", "no-store")
		data, err := get()
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		serve.SetType(w, name)
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
	})
}
