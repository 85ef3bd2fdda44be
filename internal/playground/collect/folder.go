// Package collect takes in players' runs as they are played. A folder is its only memory.
package collect

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/coyote/coyote/internal/analysis/recording"
	"github.com/coyote/coyote/internal/analysis/report"
	"github.com/coyote/coyote/internal/files/safefile"
)

const linkVersion = 1

// Link is what keeps the players' link alive when the server starts again.
type Link struct {
	Version int    `json:"version"`
	Token   string `json:"token"`
	Port    string `json:"port"`
}

// Limits bound what strangers can make the server keep.
type Limits struct {
	Players int
	Disk    int64 // bytes, for all runs together
}

// Folder is where the runs go.
type Folder struct {
	Link Link

	dir    string
	limits Limits
	pair   []recording.Contender // the tunings that are compared, not swapped; nil for none
	tell   func(news string)     // to the designer

	mu       sync.Mutex
	players  map[string]*player // by file
	used     int64
	swapped  int // how many more players have had the order swapped than not
	changes  int
	lastTold time.Time // of a refusal

	joining *rate.Limiter
}

type player struct {
	size  int64 // of its whole pieces
	done  bool
	input string
	heard time.Time
	pace  *rate.Limiter
}

// Open makes the folder, or goes on with what it holds.
func Open(dir string, limits Limits, pair []recording.Contender, tell func(string)) (*Folder, error) {
	const joinsASecond = 50
	f := &Folder{dir: dir, limits: limits, pair: pair, tell: tell, players: map[string]*player{}, joining: rate.NewLimiter(joinsASecond, 2*limits.Players)}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, fmt.Errorf("%w; name a folder that you can write to", err)
	}
	switch text, err := os.ReadFile(f.path(report.LinkFile)); {
	case errors.Is(err, fs.ErrNotExist):
		f.Link = Link{Version: linkVersion, Token: rand.Text()}
	case err != nil:
		return nil, err
	case json.Unmarshal(text, &f.Link) != nil || f.Link.Version != linkVersion || len(f.Link.Token) < len(rand.Text()):
		return nil, fmt.Errorf("%s is damaged, or from a later Coyote; remove it to get a new link", f.path(report.LinkFile))
	}
	names, _ := fs.Glob(os.DirFS(dir), "player-*"+recording.Extension) // it fails only for a bad pattern
	for _, name := range names {
		if err := f.recall(name); err != nil {
			return nil, err
		}
	}
	return f, nil
}

func (f *Folder) path(name string) string { return filepath.Join(f.dir, name) }

// Remember stores the link, with the port that it is served on.
func (f *Folder) Remember(port string) error {
	f.Link.Port = port
	text, _ := json.Marshal(f.Link) // it holds only strings and a number
	return safefile.Write(f.path(report.LinkFile), text)
}

// recall reads what an earlier server kept of one player.
func (f *Folder) recall(name string) error {
	file, err := os.Open(f.path(name))
	if err != nil {
		return err
	}
	defer file.Close()
	p := f.newPlayer(name)
	p.size = recording.WholeSize(file)
	f.used += p.size
	ticks, err := recording.NewReader(io.NewSectionReader(file, 0, p.size))
	if err != nil {
		return err
	}
	counted := false
	ticks.OnNote = func(n recording.Note) {
		// The folder may also hold an earlier comparison.
		if p.note(n); len(n.Tunings) == 2 && !counted && slices.Contains(f.pair, n.Tunings[0]) && slices.Contains(f.pair, n.Tunings[1]) {
			counted = true
			f.countOrder(n.Tunings[0] != f.pair[0])
		}
	}
	for err == nil {
		_, err = ticks.Next()
	}
	return nil
}

func (f *Folder) newPlayer(name string) *player {
	const uploadsASecond, atOnce = 5, 30 // a page sends one a second
	f.players[name] = &player{pace: rate.NewLimiter(uploadsASecond, atOnce)}
	return f.players[name]
}

func (p *player) note(n recording.Note) {
	p.done = p.done || n.Event == recording.Done
	if n.Input == recording.Touch || n.Input == recording.Keys || n.Input == recording.Gamepad {
		p.input = n.Input
	}
}

func (f *Folder) countOrder(swapped bool) {
	if swapped {
		f.swapped++
	} else {
		f.swapped--
	}
}

// nextOrder gives out the two orders in pairs, and each pair in random order.
func (f *Folder) nextOrder() (swapped bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	var coin [1]byte
	_, _ = rand.Read(coin[:]) // it never fails
	swapped = f.swapped < 0 || f.swapped == 0 && coin[0] < 128
	f.countOrder(swapped)
	return swapped
}

// fileOf names a player's file. The name does not give away the secret, which alone can add to it.
func fileOf(secret string) string {
	return fmt.Sprintf("player-%.8x%s", sha256.Sum256([]byte(secret)), recording.Extension)
}

// Status is who is playing.
type Status struct {
	Playing, Finished, All int
	Changes                int // goes up with each piece that arrives
}

// Status counts a player as playing for some seconds after its last piece.
func (f *Folder) Status() Status {
	const silence = 10 * time.Second
	f.mu.Lock()
	defer f.mu.Unlock()
	s := Status{All: len(f.players), Changes: f.changes}
	for _, p := range f.players {
		if p.done {
			s.Finished++
		} else if time.Since(p.heard) < silence {
			s.Playing++
		}
	}
	return s
}
