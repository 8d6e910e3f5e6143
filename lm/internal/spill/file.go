// Package spill keeps on disk what may not fit in memory: temporary files, and a
// sorter of records of 32-bit words.
package spill

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"unsafe"
)

const bufferSize = 64 << 10

// File is a temporary file that is appended to and then read, any number of times.
// A failed write is remembered, and reported when the file is read.
type File struct {
	file     *os.File
	buffer   []byte
	size     int64 // on disk
	err      error
	unlinked bool
}

// Create makes a temporary file in dir, or in the system's folder for "".
func Create(dir string) (*File, error) {
	file, err := os.CreateTemp(dir, "gecrank-*")
	if err != nil {
		return nil, diskError(err)
	}
	// A file without a name cannot be left behind, however the program ends.
	// Windows refuses this while the file is open.
	return &File{file: file, unlinked: os.Remove(file.Name()) == nil}, nil
}

func diskError(err error) error {
	return fmt.Errorf("temporary file: %w; name a writable folder with enough room in --temp-dir", err)
}

// Append adds bytes to the end of the file.
func (f *File) Append(p []byte) {
	if f.buffer = append(f.buffer, p...); len(f.buffer) >= bufferSize {
		f.flush()
	}
}

// AppendWords adds words, in the machine's own byte order.
func (f *File) AppendWords(words []uint32) { f.Append(asBytes(words)) }

func (f *File) flush() {
	f.write(f.buffer)
	f.buffer = f.buffer[:0]
}

func (f *File) write(p []byte) {
	if f.err != nil || len(p) == 0 {
		return
	}
	if _, err := f.file.Write(p); err != nil {
		f.err = diskError(err)
	}
	f.size += int64(len(p))
}

// Err is the first failure to write, so that long work can stop early.
func (f *File) Err() error { return f.err }

// Reader reads the file from its start.
func (f *File) Reader() (*bufio.Reader, error) {
	f.flush()
	return bufio.NewReaderSize(io.NewSectionReader(f.file, 0, f.size), bufferSize), f.err
}

// Records reads the file from its start as records of width words.
func (f *File) Records(width int) (*Records, error) {
	f.flush()
	return f.section(0, f.size, width), f.err
}

func (f *File) section(from, to int64, width int) *Records {
	size := min(int64(max(bufferSize/4/width, 1)*width), (to-from)/4)
	return &Records{source: io.NewSectionReader(f.file, from, to-from), left: (to - from) / 4, buffer: make([]uint32, size), width: width}
}

// Close removes the file. It may be repeated, and called on nil.
func (f *File) Close() {
	if f == nil {
		return
	}
	if f.file.Close() == nil && !f.unlinked {
		_ = os.Remove(f.file.Name()) // nothing more can be done for a file that stays
	}
}

// Records reads records of a fixed width.
type Records struct {
	source         io.Reader
	left           int64 // words not yet in buffer
	buffer, unread []uint32
	width          int
	err            error
}

// Peek returns the next record, valid until Skip, or nil at the end or after a failure.
func (r *Records) Peek() []uint32 {
	if len(r.unread) == 0 && !r.fill() {
		return nil
	}
	return r.unread[:r.width]
}

// Skip passes over the record that Peek returned.
func (r *Records) Skip() { r.unread = r.unread[r.width:] }

// Err is the failure, if any, that ended the records early.
func (r *Records) Err() error { return r.err }

func (r *Records) fill() bool {
	if r.left == 0 {
		return false
	}
	words := r.buffer[:min(int64(len(r.buffer)), r.left)]
	if _, err := io.ReadFull(r.source, asBytes(words)); err != nil {
		r.left, r.err = 0, diskError(err)
		return false
	}
	r.unread, r.left = words, r.left-int64(len(words))
	return true
}

func asBytes(words []uint32) []byte { return cast[byte](words) }

// cast reinterprets a slice, which must be aligned for both types.
func cast[To, From byte | uint32 | uint64](s []From) []To {
	size := uintptr(len(s)) * unsafe.Sizeof(From(0)) / unsafe.Sizeof(To(0))
	return unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(s))), size)
}
