package files

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// MaxLineBytes is the longest line that any reader accepts.
const MaxLineBytes = 16 << 20

// Lines reads a text file line by line and knows where it is.
type Lines struct {
	name   string
	raw    io.Reader
	closer io.Closer
	text   *bufio.Reader
	long   []byte
	ahead  []string // read by Peek, not yet returned by Next
	read   int
	err    error
}

// NewLines reads the lines of r, which may be compressed. Messages call it name.
func NewLines(r io.Reader, name string) *Lines {
	return &Lines{name: name, raw: r}
}

// OpenLines reads the lines of the file at path, or of standard input for "-".
func OpenLines(path string) (*Lines, error) {
	f, err := Open(path)
	if err != nil {
		return nil, err
	}
	return &Lines{name: Name(path), raw: f, closer: f}, nil
}

// Close releases the file that OpenLines opened. Nothing was written to it, so
// there is no error worth reporting.
func (l *Lines) Close() {
	if l.closer != nil {
		_ = l.closer.Close()
	}
}

// Name is what messages call the file.
func (l *Lines) Name() string { return l.name }

// Number is the number, from 1, of the line last returned.
func (l *Lines) Number() int { return l.read - len(l.ahead) }

// Errorf returns an *Error at the line last returned.
func (l *Lines) Errorf(format string, args ...any) error {
	return Errorf(l.name, l.Number(), format, args...)
}

// Next returns the next line without its end, as valid UTF-8 with composed
// accents, or io.EOF.
func (l *Lines) Next() (string, error) {
	if len(l.ahead) > 0 {
		line := l.ahead[0]
		if len(l.ahead) == 1 {
			l.ahead = l.ahead[:0] // keeps the memory for a reader that peeks at every line
		} else {
			l.ahead = l.ahead[1:]
		}
		return line, nil
	}
	return l.readText()
}

// Peek returns the line that Next would return after skipping n others.
func (l *Lines) Peek(n int) (string, error) {
	for len(l.ahead) <= n {
		line, err := l.readText()
		if err != nil {
			return "", err
		}
		l.ahead = append(l.ahead, line)
	}
	return l.ahead[n], nil
}

func (l *Lines) readText() (string, error) {
	line, err := l.NextBytes()
	if err != nil {
		return "", err
	}
	ascii := isASCII(line)
	if bytes.IndexByte(line, 0) >= 0 || !ascii && !utf8.Valid(line) {
		l.err = Errorf(l.name, l.read, "not UTF-8 text; if it is text in another encoding, convert it, for example with iconv -f WINDOWS-1252 -t UTF-8")
		return "", l.err
	}
	if l.read == 1 && l.err != nil && bytes.IndexByte(line, '\r') >= 0 {
		l.err = Errorf(l.name, 1, "the lines end in a carriage return alone; save the file with LF or CRLF line ends")
		return "", l.err
	}
	if ascii {
		return string(line), nil
	}
	// A byte order mark opens a later line where files were concatenated.
	return norm.NFC.String(strings.TrimPrefix(string(line), "\ufeff")), nil
}

// NextBytes returns the next line unchecked and unnormalised, valid until the
// next call. It is for bulk readers, and does not mix with Peek.
func (l *Lines) NextBytes() ([]byte, error) {
	if l.err != nil {
		return nil, l.err
	}
	line, err := l.readLine()
	switch {
	case err == nil, errors.Is(err, io.EOF) && len(line) > 0:
		l.read++
		l.err = err
		return bytes.TrimRight(line, "\r\n"), nil
	case errors.Is(err, io.EOF):
		l.err = io.EOF
	case errors.Is(err, bufio.ErrTooLong):
		l.err = Errorf(l.name, l.read+1, "line is longer than the limit of %d MiB; expected one sentence or record per line", MaxLineBytes>>20)
	default:
		// The partial line before the fault is withheld: it would pass for a whole one.
		l.err = Errorf(l.name, l.read+1, "%w; the file is cut short or damaged, so make or copy it again", err)
	}
	return nil, l.err
}

func (l *Lines) readLine() ([]byte, error) {
	if l.text == nil {
		decoded, err := Decode(l.raw)
		if err != nil {
			return nil, err
		}
		l.text = bufio.NewReaderSize(decoded, bufferSize)
	}
	line, err := l.text.ReadSlice('\n')
	if err == nil || !errors.Is(err, bufio.ErrBufferFull) {
		return line, err
	}
	l.long = append(l.long[:0], line...)
	for errors.Is(err, bufio.ErrBufferFull) {
		line, err = l.text.ReadSlice('\n')
		if l.long = append(l.long, line...); len(l.long) > MaxLineBytes {
			return nil, bufio.ErrTooLong
		}
	}
	return l.long, err
}

func isASCII(b []byte) bool {
	var bits uint64
	for ; len(b) >= 8; b = b[8:] {
		bits |= binary.LittleEndian.Uint64(b)
	}
	for _, c := range b {
		bits |= uint64(c)
	}
	return bits&0x8080808080808080 == 0
}
