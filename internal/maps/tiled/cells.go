package tiled

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/klauspost/compress/zstd"

	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/internal/maps/editor"
)

// readCells fills in the chunks and the palette of a tile layer.
func (r *reader) readCells(l *layer, out *editor.Layer) error {
	how, whole := l.storage, chunk{Width: l.Width, Height: l.Height, Data: l.Data}
	if l.XMLData != nil {
		how, whole.content = l.XMLData.storage, l.XMLData.content
	}
	chunks := how.Chunks
	hasCells := len(whole.Data)+len(bytes.TrimSpace(whole.Text))+len(whole.Tiles) > 0
	if len(chunks) == 0 && (hasCells || !r.infinite) {
		chunks = []*chunk{&whole}
	}
	out.Origin = out.Origin.Add(times(out.Cell, collide.Vec{X: l.X, Y: l.Y}))
	out.Palette = []editor.Tile{{}}
	g := grid{reader: r, storage: how, layer: out, indexes: map[gid]uint16{}}
	for _, c := range chunks {
		if c == nil {
			continue
		}
		if err := g.read(c); err != nil {
			if c != &whole {
				err = fmt.Errorf("chunk at %d, %d: %w", c.X, c.Y, err)
			}
			return err
		}
	}
	return checkReach(out.Origin)
}

// grid turns one layer's gids into palette indexes as they are decoded.
type grid struct {
	*reader
	storage
	layer   *editor.Layer
	indexes map[gid]uint16

	chunk     *chunk
	out       []uint16
	last      gid // most cells repeat the one before
	lastIndex uint16
}

func (g *grid) read(c *chunk) error {
	if c.Width < 1 || c.Height < 1 {
		return fmt.Errorf("its size is %d x %d cells; %s", c.Width, c.Height, resave)
	}
	corner, size := collide.Vec{X: float64(c.X), Y: float64(c.Y)}, collide.Vec{X: float64(c.Width), Y: float64(c.Height)}
	if size.X*size.Y > float64(editor.MaxCells-g.cells) {
		return fmt.Errorf("its %d x %d cells take the map past %d over all layers; %s", c.Width, c.Height, editor.MaxCells, split)
	}
	count := c.Width * c.Height
	g.cells += count
	from := g.layer.Origin.Add(times(corner, g.layer.Cell))
	to := from.Add(times(size, g.layer.Cell))
	if err := checkReach(from, to); err != nil {
		return err
	}
	g.extent = append(g.extent, from, to)

	text := []byte(c.Data)
	if len(text) == 0 {
		text = c.Text
	}
	text = bytes.TrimSpace(text)
	// A declared size alone gets no memory: zlib packs about 256 cells in a byte.
	g.chunk, g.out = c, make([]uint16, 0, min(int64(count), 256*int64(len(text))+int64(len(c.Tiles))))
	if err := g.decode(text); err != nil {
		return err
	}
	if len(g.out) < count {
		return fmt.Errorf("%d cells, but %d x %d needs %d; %s", len(g.out), c.Width, c.Height, count, resave)
	}
	g.layer.Chunks = append(g.layer.Chunks, editor.Chunk{Col: c.X, Row: c.Y, Cols: c.Width, Cells: g.out})
	return nil
}

func (g *grid) decode(text []byte) error {
	switch {
	case g.Encoding == "base64":
		return g.decodeBase64(text)
	case g.Encoding != "csv" && g.Encoding != "":
		return fmt.Errorf("unknown encoding %.40q; %s", g.Encoding, otherFormat)
	case len(g.chunk.Tiles) == 0:
		return g.decodeCSV(text)
	}
	for _, t := range g.chunk.Tiles {
		if err := g.add(t.GID); err != nil {
			return err
		}
	}
	return nil
}

const otherFormat = "choose another Tile Layer Format in Tiled's Map Properties"

func (g *grid) decodeCSV(text []byte) error {
	for len(text) > 0 {
		field := text
		if comma := bytes.IndexByte(text, ','); comma >= 0 {
			field, text = text[:comma], text[comma+1:]
		} else {
			text = nil
		}
		field = bytes.TrimSpace(field)
		id, ok := parseGID(field)
		if !ok {
			return fmt.Errorf("%s: %.40q is not a tile's number; %s", g.place(), field, resave)
		}
		if err := g.add(id); err != nil {
			return err
		}
	}
	return nil
}

// parseGID is strconv.ParseUint without a string for each cell.
func parseGID(digits []byte) (id gid, ok bool) {
	var n uint64
	for _, d := range digits {
		if n = n*10 + uint64(d-'0'); d-'0' > 9 || n > math.MaxUint32 {
			return 0, false
		}
	}
	return gid(n), len(digits) > 0
}

func (g *grid) decodeBase64(text []byte) error {
	// The decoder skips line ends, but not the indentation after them.
	if bytes.ContainsAny(text, " \t") {
		text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte(" "), nil), []byte("\t"), nil)
	}
	packed, err := base64.StdEncoding.AppendDecode(nil, text)
	if err != nil {
		return fmt.Errorf("%w; %s", err, resave)
	}
	damaged := func(err error) error {
		return fmt.Errorf("the %s data is damaged or holds more than its %d x %d cells (%w); %s", g.Compression, g.chunk.Width, g.chunk.Height, err, resave)
	}
	stream, err := g.inflater.open(g.Compression, packed, g.chunk.Width*g.chunk.Height)
	if errors.Is(err, errors.ErrUnsupported) {
		return fmt.Errorf("unknown compression %.40q; %s", g.Compression, otherFormat)
	} else if err != nil {
		return damaged(err)
	}
	// Cells are inflated a few at a time, so the first one too many ends the work.
	buffer := g.inflater.buffer[:]
	for held := 0; ; {
		n, readErr := stream.Read(buffer[held:])
		rest := buffer[:held+n]
		for ; len(rest) >= 4; rest = rest[4:] {
			if err := g.add(gid(binary.LittleEndian.Uint32(rest))); err != nil {
				return err
			}
		}
		held = copy(buffer, rest)
		switch {
		case readErr == nil:
		case !errors.Is(readErr, io.EOF):
			return damaged(readErr)
		case held > 0:
			return fmt.Errorf("%s: the data ends in the middle of the cell; %s", g.place(), resave)
		default:
			return nil
		}
	}
}

// add appends the next cell.
func (g *grid) add(id gid) error {
	if c := g.chunk; len(g.out) == c.Width*c.Height {
		return fmt.Errorf("more than the %d cells that %d x %d needs; %s", len(g.out), c.Width, c.Height, resave)
	}
	if id &^= flipHex; id.number() == 0 {
		g.out = append(g.out, 0)
		return nil
	}
	if id != g.last {
		index, ok := g.indexes[id]
		if !ok {
			if len(g.layer.Palette) > math.MaxUint16 {
				return fmt.Errorf("more than %d different tiles; move some to another layer", math.MaxUint16)
			}
			tile, err := g.cellTile(id)
			if err != nil {
				return fmt.Errorf("%s: %w", g.place(), err)
			}
			index = uint16(len(g.layer.Palette))
			g.indexes[id], g.layer.Palette = index, append(g.layer.Palette, tile)
		}
		g.last, g.lastIndex = id, index
	}
	g.out = append(g.out, g.lastIndex)
	return nil
}

// place names the next cell as Tiled's status bar does.
func (g *grid) place() string {
	return fmt.Sprintf("cell %d, %d", g.chunk.X+len(g.out)%g.chunk.Width, g.chunk.Y+len(g.out)/g.chunk.Width)
}

// inflater keeps its decoders, since each is far larger than a chunk.
type inflater struct {
	zlib   io.Reader
	gzip   gzip.Reader
	zstd   *zstd.Decoder
	buffer [4096]byte
}

func (f *inflater) open(compression string, packed []byte, cells int) (stream io.Reader, err error) {
	source := bytes.NewReader(packed)
	switch compression {
	case "":
		return source, nil
	case "gzip":
		return &f.gzip, f.gzip.Reset(source)
	case "zlib":
		if used, ok := f.zlib.(zlib.Resetter); ok {
			return f.zlib, used.Reset(source, nil)
		}
		f.zlib, err = zlib.NewReader(source)
		return f.zlib, err
	case "zstd":
		if f.zstd == nil {
			if f.zstd, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1)); err != nil {
				return nil, err
			}
		}
		// A frame's header asks for a window, which is allocated before any cell.
		window := max(8<<20, 8*uint64(cells))
		return f.zstd, f.zstd.ResetWithOptions(source, zstd.WithDecoderMaxWindow(window), zstd.WithDecoderMaxMemory(window))
	}
	return nil, errors.ErrUnsupported
}

func (f *inflater) close() {
	if f.zstd != nil {
		f.zstd.Close()
	}
}
