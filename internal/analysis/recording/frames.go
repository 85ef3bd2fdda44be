package recording

import (
	"bufio"
	"bytes"
	"compress/flate"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
)

// ErrCut ends a recording that stops short, as when the game was killed.
// Every tick before it is good.
var ErrCut = errors.New("cut short")

// ErrDamaged ends a recording whose bytes have changed. Every tick before it is good.
var ErrDamaged = errors.New("damaged")

// FrameWriter compresses ticks into a file. Each Write is one checksummed frame
// of one long DEFLATE stream, so the file is good up to its last whole frame.
type FrameWriter struct {
	w               io.Writer
	flate           *flate.Writer
	body            bytes.Buffer
	started, marked bool
}

// NewFrameWriter writes nothing until it is first used.
func NewFrameWriter(w io.Writer) *FrameWriter {
	f := &FrameWriter{w: w}
	f.flate, _ = flate.NewWriter(&f.body, flate.DefaultCompression) // it fails only for a bad level
	return f
}

// Write takes whole ticks.
func (f *FrameWriter) Write(ticks []byte) (int, error) {
	_, err := f.flate.Write(ticks)
	if err = errors.Join(err, f.flate.Flush()); err != nil {
		return 0, err
	}
	if err := f.frame(); err != nil {
		return 0, err
	}
	return len(ticks), nil
}

// Mark writes an empty frame, which says that the file may end here.
func (f *FrameWriter) Mark() error {
	if f.marked {
		return nil
	}
	return f.frame()
}

func (f *FrameWriter) frame() error {
	var out []byte
	if !f.started {
		out, f.started = append([]byte(Magic), version), true
	}
	start := len(out)
	out = appendPart(out, f.body.Bytes())
	out = binary.LittleEndian.AppendUint32(out, crc32.ChecksumIEEE(out[start:]))
	f.marked = f.body.Len() == 0
	f.body.Reset()
	_, err := f.w.Write(out)
	return err
}

// frameReader gives the DEFLATE stream of the good frames.
type frameReader struct {
	r       *bufio.Reader
	body    bytes.Buffer
	version byte
	marked  bool
	end     error // io.EOF, ErrCut, ErrDamaged, or the reader's own
}

func newFrameReader(r io.Reader) *frameReader { return &frameReader{r: bufio.NewReader(r)} }

func (f *frameReader) Read(p []byte) (int, error) {
	for f.body.Len() == 0 && f.end == nil {
		if f.end = f.next(); f.end != nil {
			f.body.Reset()
		}
	}
	if f.end != nil {
		return 0, f.end
	}
	return f.body.Read(p)
}

func (f *frameReader) next() error {
	head, err := f.r.Peek(binary.MaxVarintLen32)
	size, n := binary.Uvarint(head)
	switch {
	case len(head) == 0 && errors.Is(err, io.EOF) && f.marked:
		return io.EOF
	case n == 0 && err != nil:
		return cut(err)
	case n <= 0 || size > maxPart:
		return ErrDamaged
	}
	// CopyN grows with what is really there, whatever the size claims.
	if _, err := io.CopyN(&f.body, f.r, int64(n)+int64(size)+4); err != nil {
		return cut(err)
	}
	frame, end := f.body.Bytes(), f.body.Len()-4
	if crc32.ChecksumIEEE(frame[:end]) != binary.LittleEndian.Uint32(frame[end:]) {
		return ErrDamaged
	}
	f.body.Truncate(end)
	f.body.Next(n)
	f.marked = size == 0
	return nil
}

func cut(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return ErrCut
	}
	return err
}

// header checks the start of a file. One that ends inside it is only cut short.
func (f *frameReader) header() error {
	head := make([]byte, len(Magic)+1)
	n, err := io.ReadFull(f.r, head)
	f.version = head[len(Magic)]
	switch known := min(n, len(Magic)); {
	case string(head[:known]) != Magic[:known]:
		return errors.New("not a recording; make one with `coyote play --record FILE` or package playtest")
	case err != nil:
		f.end = cut(err)
	case f.version == 0 || f.version > version:
		return fmt.Errorf("the recording has version %d, and the newest known is %d; update Coyote", f.version, version)
	}
	return nil
}
