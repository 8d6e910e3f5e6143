// Package files is the one place where bytes become text and where results
// reach the disk: it decompresses, decodes, counts lines and writes files whole.
package files

import (
	"bufio"
	"compress/bzip2"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

const bufferSize = 64 << 10

// Error is a fault at a place in an input file.
type Error struct {
	Name string
	Line int // from 1; 0 when the fault concerns the whole file
	Err  error
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %v", e.Name, e.Err)
	}
	return fmt.Sprintf("%s:%d: %v", e.Name, e.Line, e.Err)
}

func (e *Error) Unwrap() error { return e.Err }

// Errorf returns an *Error for a line of the named file.
func Errorf(name string, line int, format string, args ...any) error {
	return &Error{name, line, fmt.Errorf(format, args...)}
}

// Name is what messages call the file at path.
func Name(path string) string {
	if path == Stdin {
		return "standard input"
	}
	return path
}

// Open opens path, or standard input for "-", without decoding it.
func Open(path string) (io.ReadCloser, error) {
	if path == Stdin {
		return io.NopCloser(os.Stdin), nil
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil, Errorf(path, 0, "is a folder; name a file")
	}
	return os.Open(path)
}

// Rereadable reports whether path can be opened again from its start, which a
// pipe cannot.
func Rereadable(path string) bool {
	info, err := os.Stat(path)
	return path != Stdin && err == nil && info.Mode().IsRegular()
}

var decompressors = []struct {
	magic string
	open  func(io.Reader) (io.Reader, error)
}{
	{"\x1f\x8b", func(r io.Reader) (io.Reader, error) { return gzip.NewReader(r) }},
	// With one worker the decoder starts no goroutine, so it needs no Close.
	{"\x28\xb5\x2f\xfd", func(r io.Reader) (io.Reader, error) { return zstd.NewReader(r, zstd.WithDecoderConcurrency(1)) }},
	{"\xfd7zXZ\x00", func(r io.Reader) (io.Reader, error) { return xz.NewReader(r) }},
	{"BZh91AY&SY", func(r io.Reader) (io.Reader, error) { return bzip2.NewReader(r), nil }},
}

// Decode returns the text in r: decompressed, without a byte order mark, and
// converted to UTF-8 if that mark announces UTF-16.
func Decode(r io.Reader) (io.Reader, error) {
	buffered := bufio.NewReaderSize(r, bufferSize)
	r = buffered
	for _, d := range decompressors {
		if startsWith(buffered, d.magic) {
			unpacked, err := d.open(buffered)
			if err != nil {
				return nil, err
			}
			r = unpacked
			break
		}
	}
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop)), nil
}

// startsWith looks ahead no further than it must, so that a short first line on
// a pipe is not kept waiting.
func startsWith(r *bufio.Reader, magic string) bool {
	for n := 1; n <= len(magic); n++ {
		head, err := r.Peek(n)
		if err != nil || head[n-1] != magic[n-1] {
			return false
		}
	}
	return true
}

// ReadText returns the whole text of a small file, with LF line ends.
func ReadText(path string) (string, error) {
	lines, err := ReadLines(path)
	return strings.Join(lines, "\n"), err
}

// ReadLines returns every line of a file, blank ones included.
func ReadLines(path string) ([]string, error) {
	lines, err := OpenLines(path)
	if err != nil {
		return nil, err
	}
	defer lines.Close()
	var all []string
	for {
		line, err := lines.Next()
		if errors.Is(err, io.EOF) {
			return all, nil
		}
		if err != nil {
			return nil, err
		}
		all = append(all, line)
	}
}

// Blank reports whether a line holds nothing but white space.
func Blank(line string) bool { return strings.TrimSpace(line) == "" }
