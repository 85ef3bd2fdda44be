package playtest

import (
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
	"time"
)

const (
	// handOver is how much play is gathered before it goes to the writer.
	handOver = 500 * time.Millisecond

	// maxBacklog bounds the memory that a stalled disk can take up, in bytes.
	maxBacklog = 256 << 20
)

// A spool writes from its own goroutine, so that the game never waits for a disk.
type spool struct {
	data []byte        // gathered by the game
	age  time.Duration // how much play that is

	w       io.Writer
	writing sync.WaitGroup

	mu      sync.Mutex
	backlog []byte
	busy    bool
	err     error
}

// pass notes that a tick was added to data.
func (s *spool) pass(dt time.Duration) {
	if s.age += dt; s.age >= handOver || s.age < 0 || len(s.data) > 64<<10 {
		s.send()
	}
}

func (s *spool) send() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.err == nil && len(s.backlog) > maxBacklog {
		s.err = fmt.Errorf("the file has fallen %d MiB behind; record to a faster disk", maxBacklog>>20)
	}
	if s.err == nil && len(s.data) > 0 {
		s.backlog = append(s.backlog, s.data...)
		if !s.busy {
			s.busy = true
			s.writing.Go(s.drain)
		}
	}
	s.data, s.age = s.data[:0], 0
}

func (s *spool) drain() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for len(s.backlog) > 0 && s.err == nil {
		batch := s.backlog
		s.backlog = nil
		s.mu.Unlock()
		_, err := s.w.Write(batch)
		s.mu.Lock()
		s.err = errors.Join(s.err, err)
	}
	s.backlog, s.busy = nil, false
}

// flush waits until everything has been written.
func (s *spool) flush() error {
	s.send()
	s.writing.Wait()
	return s.failure()
}

func (s *spool) fail(err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.err == nil {
		s.err = err
	}
}

func (s *spool) failure() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.err != nil {
		return fmt.Errorf("playtest: recording stopped: %w", s.err)
	}
	return nil
}

// create never replaces a file: a playtest cannot be had again.
func create(path string) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if errors.Is(err, os.ErrExist) {
		return nil, fmt.Errorf("playtest: %w; choose another name, so that no run is lost", err)
	} else if err != nil {
		return nil, fmt.Errorf("playtest: %w", err)
	}
	return file, nil
}

// finish closes the file, if there is one.
func finish(err error, file *os.File) error {
	if file == nil {
		return err
	}
	return errors.Join(err, file.Close())
}
