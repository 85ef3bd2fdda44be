package jump

import (
	"encoding/binary"
	"fmt"
)

const formatVersion = 1

// saved lists the state in its stored order.
func (s *State) saved() []any {
	all := []any{&s.airJumps, &s.cancelled, &s.holding}
	for _, w := range []*window{&s.ground.window, &s.ground.doubt, &s.wall.window, &s.wall.doubt, &s.press} {
		all = append(all, &w.age, &w.open)
	}
	return all
}

// MarshalBinary returns the state in a versioned form that is the same on every CPU.
func (s State) MarshalBinary() (data []byte, err error) {
	data = []byte{formatVersion}
	for _, field := range s.saved() {
		if data, err = binary.Append(data, binary.LittleEndian, field); err != nil {
			return nil, err
		}
	}
	return data, nil
}

// UnmarshalBinary reads what [State.MarshalBinary] wrote. On an error, s is unchanged.
func (s *State) UnmarshalBinary(data []byte) error {
	const size = 52
	if len(data) > 0 && data[0] > formatVersion {
		return fmt.Errorf("jump: saved state has version %d, and the newest known is %d; update Coyote", data[0], formatVersion)
	}
	if len(data) != size || data[0] != formatVersion {
		return fmt.Errorf("jump: these %d bytes are not a saved state; pass the %d that MarshalBinary returned", len(data), size)
	}
	data = data[1:]
	for _, field := range s.saved() {
		n, err := binary.Decode(data, binary.LittleEndian, field)
		if err != nil {
			return err
		}
		data = data[n:]
	}
	return nil
}
