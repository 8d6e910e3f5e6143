package essay

import (
	"bufio"
	"cmp"
	"encoding/gob"
	"errors"
	"io"
	"iter"

	"gecrank/internal/scratch"
)

// spool holds the records of a batch between passes, on disk.
type spool struct {
	file    *scratch.File
	buffer  *bufio.Writer
	encoder *gob.Encoder
	err     error // the first failure to write, which reading reports
}

func newSpool() (*spool, error) {
	file, err := scratch.New()
	if err != nil {
		return nil, err
	}
	buffer := bufio.NewWriter(file)
	return &spool{file: file, buffer: buffer, encoder: gob.NewEncoder(buffer)}, nil
}

func (s *spool) add(r *record) error {
	if s.err == nil {
		s.err = s.encoder.Encode(r)
	}
	return s.err
}

// reader returns a function that gives each record from the first, and then io.EOF.
func (s *spool) reader() func() (*record, error) {
	failure := cmp.Or(s.err, s.buffer.Flush())
	decoder := gob.NewDecoder(s.file.Reader())
	return func() (*record, error) {
		if failure != nil {
			return nil, failure
		}
		r := new(record)
		return r, decoder.Decode(r)
	}
}

// records ends after an error.
func (s *spool) records() iter.Seq2[*record, error] {
	return func(yield func(*record, error) bool) {
		for next := s.reader(); ; {
			if r, err := next(); errors.Is(err, io.EOF) || !yield(r, err) || err != nil {
				return
			}
		}
	}
}
