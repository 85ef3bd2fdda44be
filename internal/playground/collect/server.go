package collect

import (
	"crypto/subtle"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/coyote/coyote/internal/analysis/recording"
	"github.com/coyote/coyote/internal/files/safefile"
)

const (
	// MaxUpload bounds one request, and so the piece that holds a level, in bytes.
	MaxUpload = 2 << 20

	maxRun      = 32 << 20 // bytes: some ten hours of play
	maxInflated = 48 << 20 // bytes of ticks in one upload, with the largest level among them
	minSecret   = 22       // characters
	timeout     = time.Minute
)

// A refusal is an error with its HTTP status, in words for the player.
type refusal struct {
	status int
	text   string
}

func (r refusal) Error() string { return r.text }

// Handler serves a site under the token, and takes its two calls: POST order, and POST run?at=SIZE.
func (f *Folder) Handler(site http.Handler) http.Handler {
	checking := make(chan struct{}, 2) // bounds the memory that unpacking uploads can take
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		token, name, inside := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		w.Header().Set("Referrer-Policy", "same-origin")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		var reply any
		var err error
		switch {
		case subtle.ConstantTimeCompare([]byte(token), []byte(f.Link.Token)) != 1:
			err = refusal{http.StatusNotFound, "This is not the link to the playtest. Ask for the whole link, or scan the code again."}
		case !inside:
			http.Redirect(w, r, "/"+token+"/", http.StatusFound)
			return
		case r.Method == http.MethodGet || r.Method == http.MethodHead:
			http.StripPrefix("/"+token, site).ServeHTTP(w, r)
			return
		case r.Method == http.MethodPost && name == "order":
			if err = errBusy; f.joining.Allow() {
				reply, err = map[string]bool{"swapped": f.nextOrder()}, nil
			}
		case r.Method == http.MethodPost && name == "run":
			var size int64
			size, err = f.receive(w, r, checking)
			reply = map[string]int64{"size": size}
		default:
			err = refusal{http.StatusMethodNotAllowed, "There is no such call."}
		}
		if refused, ok := errors.AsType[refusal](err); ok {
			http.Error(w, refused.text, refused.status)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(reply) // a player who has gone needs no answer
	})
}

var errBusy = refusal{http.StatusTooManyRequests, "Too much is coming in at once. Wait a moment."}

// receive adds whole pieces to the end of a player's file, and returns its size. If they
// were meant for another place than the end, it adds nothing: the size says what to send next.
func (f *Folder) receive(w http.ResponseWriter, r *http.Request, checking chan struct{}) (size int64, err error) {
	secret := r.Header.Get("Coyote-Player")
	at, err := strconv.ParseInt(r.URL.Query().Get("at"), 10, 64)
	if err != nil || len(secret) < minSecret {
		return 0, refusal{http.StatusBadRequest, "The upload does not say whose it is, or where it goes."}
	}
	name := fileOf(secret)
	if size, err = f.admit(name); err != nil || at != size {
		return size, err
	}

	_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(timeout)) // not every writer has deadlines
	data, err := io.ReadAll(http.MaxBytesReader(w, r.Body, MaxUpload))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge || at+int64(len(data)) > maxRun {
		return 0, refusal{http.StatusRequestEntityTooLarge, fmt.Sprintf("An upload may have %d MiB, and a run %d MiB.", MaxUpload>>20, maxRun>>20)}
	}
	if err == nil && len(data) == 0 {
		return size, nil
	}
	var news player
	if err == nil {
		checking <- struct{}{}
		err = recording.ReadPieces(data, at == 0, maxInflated, news.note)
		<-checking
	}
	if err != nil {
		return 0, refusal{http.StatusBadRequest, "The upload is not a recording."}
	}
	return f.add(name, at, data, news)
}

// admit returns the size of a player's file, unless it is sending too fast.
func (f *Folder) admit(name string) (int64, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	switch p := f.players[name]; {
	case p != nil && p.pace.Allow():
		return p.size, nil
	case p == nil && f.joining.Allow():
		return 0, nil
	}
	return 0, errBusy
}

func (f *Folder) add(name string, at int64, data []byte, news player) (int64, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	p := f.players[name]
	switch {
	case p != nil && p.size != at: // the same upload has just come twice
		return p.size, nil
	case p == nil && len(f.players) >= f.limits.Players:
		return 0, f.refuse(http.StatusServiceUnavailable, "The playtest is full.", fmt.Sprintf("there are %d players; raise --max-players", len(f.players)))
	case f.used+int64(len(data)) > f.limits.Disk:
		return 0, f.refuse(http.StatusInsufficientStorage, noRoom, fmt.Sprintf("the runs take %d MB; raise --max-disk", f.limits.Disk/1e6))
	}
	switch err := safefile.Extend(f.path(name), at, data); {
	case errors.Is(err, os.ErrNotExist) && p != nil: // the designer has moved it away, so ask for all of it again
		f.used -= p.size
		delete(f.players, name)
		return 0, nil
	case err != nil:
		return 0, f.refuse(http.StatusInsufficientStorage, noRoom, fmt.Sprintf("%v; make room on the disk, and see that the folder is there", err))
	}

	short := strings.TrimSuffix(name, recording.Extension)
	if p == nil {
		p = f.newPlayer(name)
		f.tell(short + " has started.")
	}
	if news.input != "" && news.input != p.input {
		p.input = news.input
		f.tell(short + " plays by " + p.input + ".")
	}
	if news.done && !p.done {
		p.done = true
		f.tell(short + " has finished.")
	}
	p.size, p.heard = p.size+int64(len(data)), time.Now()
	f.used, f.changes = f.used+int64(len(data)), f.changes+1
	return p.size, nil
}

const noRoom = "The server has no room for your run."

// refuse also tells the designer, but not for every try of every player.
func (f *Folder) refuse(status int, toPlayer, toDesigner string) error {
	if time.Since(f.lastTold) > 30*time.Second {
		f.lastTold = time.Now()
		f.tell("RUNS ARE NOT BEING SAVED: " + toDesigner + ". Players' pages keep trying, and offer their run as a download.")
	}
	return refusal{status, toPlayer}
}
