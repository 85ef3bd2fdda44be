package coyote

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"strings"
)

// A saved character is a version, its state, then its rules and its body with
// their lengths, then its tuning as lines of key=value, then a checksum.
// Naming the settings lets a later version add some, which start out as off.
const formatVersion = 2

var errNotACharacter = errors.New("damaged, cut short or something else; pass the bytes exactly as MarshalBinary returned them")

// saved lists what a version stores of the state, but for the rules, in order.
func (c *Character) saved(version byte) []any {
	all := []any{
		&c.takeoff, &c.given, &c.drift, &c.lift, &c.wall, &c.drive,
		&c.driven, &c.locked, &c.frozen, &c.nearWall, &c.thrown, &c.crushed, &c.placed,
	}
	if version >= 2 {
		all = append(all, &c.feet, &c.launched, &c.began, &c.Surroundings, &c.fallCap, &c.wallVelocity,
			&c.momentum.speed, &c.momentum.fade, &c.momentum.total, &c.sliding, &c.bouncing)
	}
	return all
}

// MarshalBinary returns the character and its tuning in a versioned form that
// is the same on every CPU. To roll back, plain assignment is far cheaper.
func (c Character) MarshalBinary() (data []byte, err error) {
	data = []byte{formatVersion}
	for _, field := range c.saved(formatVersion) {
		if data, err = binary.Append(data, binary.LittleEndian, field); err != nil {
			return nil, err
		}
	}
	for _, marshal := range []func() ([]byte, error){c.rules.MarshalBinary, c.Body.MarshalBinary} {
		part, err := marshal()
		if err != nil {
			return nil, err
		}
		data = append(binary.AppendUvarint(data, uint64(len(part))), part...)
	}
	for _, f := range fields {
		data = fmt.Appendf(data, "%s=%v\n", f.Key, f.Value(c.tuning))
	}
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data)), nil
}

// UnmarshalBinary reads what [Character.MarshalBinary] wrote.
// On an error, c is unchanged.
func (c *Character) UnmarshalBinary(data []byte) error {
	var read Character
	if err := read.unmarshal(data); err != nil {
		return fmt.Errorf("coyote: saved character: %w", err)
	}
	*c = read
	return nil
}

func (c *Character) unmarshal(data []byte) error {
	end := len(data) - 4
	if end < 1 || crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return errNotACharacter
	}
	version := data[0]
	if version == 0 || version > formatVersion {
		return fmt.Errorf("it has version %d, and the newest known is %d; update Coyote", version, formatVersion)
	}
	data = data[1:end]

	for _, field := range c.saved(version) {
		n, err := binary.Decode(data, binary.LittleEndian, field)
		if err != nil {
			return errNotACharacter
		}
		data = data[n:]
	}
	for _, unmarshal := range []func([]byte) error{c.rules.UnmarshalBinary, c.Body.UnmarshalBinary} {
		size, n := binary.Uvarint(data)
		if n <= 0 || size > uint64(len(data)-n) {
			return errNotACharacter
		}
		if err := unmarshal(data[n:][:size]); err != nil {
			return err
		}
		data = data[n:][size:]
	}
	for line := range strings.Lines(string(data)) {
		key, text, _ := strings.Cut(strings.TrimSpace(line), "=")
		f, err := fieldNamed(key)
		if err == nil {
			err = f.parse(&c.tuning, text)
		}
		if err != nil {
			return err
		}
	}
	if err := c.tuning.validate(); err != nil {
		return err
	}
	if c.physics = derive(&c.tuning); version == 1 {
		c.feet, c.launched = c.Pos, c.thrown
	}
	return nil
}
