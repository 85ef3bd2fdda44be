// Package playground is the window behind "coyote play": any level, played
// with the jump's windows and the fate of every press drawn on screen.
//
// A session holds the game and needs no display. The window feeds it keys, and
// the draw functions only read it.
package playground

import (
	"io"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/ebitenx"
	"github.com/coyote/coyote/internal/course"
	"github.com/coyote/coyote/internal/panel"
	"github.com/coyote/coyote/level"
)

// HasDisplay reports whether there is a screen to open a window on.
func HasDisplay() bool { return ebiten.Monitor() != nil }

// Config says what to play.
type Config struct {
	Level  *level.Level
	Signs  []course.Sign
	Title  string // of the window
	Tuning coyote.Tuning
	Preset string    // the preset that Tuning started from
	Hz     int       // ticks per second, at least 1
	Log    io.Writer // gets one line for the result of each press; may be nil

	Hub      *panel.Hub         // the inspector; may be nil
	Reloads  <-chan Reload      // may be nil
	SetTitle func(title string) // for a page, which has no window title; may be nil
}

// Run opens the window and plays until it is closed. Call it once, from the
// main goroutine.
func Run(cfg Config) error {
	s, err := newSession(cfg)
	if err != nil {
		return err
	}
	if cfg.SetTitle == nil {
		cfg.SetTitle = ebiten.SetWindowTitle
	}
	c, err := newCanvas()
	if err != nil {
		return err
	}
	// Keys are read at least 60 times a second, however slow the ticks.
	rate := max(cfg.Hz, ebiten.DefaultTPS)
	ebiten.SetTPS(rate)
	ebiten.SetWindowTitle(s.title())
	ebiten.SetWindowSize(layoutWidth, layoutHeight)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetScreenClearedEveryFrame(false)
	return ebiten.RunGame(&window{session: s, canvas: c, setTitle: cfg.SetTitle, frame: time.Second / time.Duration(rate)})
}

// shortcuts are the keys beyond running and jumping, in the order of their hints.
var shortcuts = []struct {
	key        ebiten.Key
	name, hint string
	action     action
}{
	{ebiten.KeyF, "F", "forgiveness", switchForgiveness},
	{ebiten.KeyM, "M", "moves", switchMoves},
	{ebiten.KeyC, "C", "preset", nextPreset},
	{ebiten.KeyT, "T", "slow", switchSlow},
	{ebiten.KeyP, "P", "pause", switchPause},
	{ebiten.KeyN, "N", "step", stepOnce},
	{ebiten.KeyB, "B", "boxes", switchBoxes},
	{ebiten.KeyR, "R", "retry", retry},
	{ebiten.KeyBracketLeft, "[", "", skipBack},
	{ebiten.KeyBracketRight, "]", "skip", skipOn},
}

// window is the ebiten.Game around a session.
type window struct {
	session  *session
	canvas   *canvas
	frame    time.Duration // between calls to Update
	title    string
	setTitle func(string)
	drawn    *ebiten.Image // the screen that already shows the last Update, if any
}

func (w *window) Update() error {
	var actions []action
	for _, s := range shortcuts {
		if inpututil.IsKeyJustPressed(s.key) {
			actions = append(actions, s.action)
		}
	}
	if err := w.session.update(w.frame, ebitenx.Input(), actions...); err != nil {
		return err
	}
	if title := w.session.title(); title != w.title {
		w.title = title
		w.setTitle(title)
	}
	w.drawn = nil
	return nil
}

func (w *window) Draw(screen *ebiten.Image) {
	if w.drawn != screen {
		w.drawn = screen
		drawScene(w.canvas, screen, w.session)
	}
}

// Layout asks for every pixel of the display, which keeps text crisp.
func (w *window) Layout(width, height int) (int, int) {
	scale := ebiten.Monitor().DeviceScaleFactor()
	return max(1, int(float64(width)*scale)), max(1, int(float64(height)*scale))
}
