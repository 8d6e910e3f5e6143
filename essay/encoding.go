package essay

import (
	"bufio"
	"io"
	"strings"

	textencoding "golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// encoding is a file's byte order mark, if it has one. A corrected file is written as its
// original was, since the program that saved it is the one that will open it.
type encoding string

const (
	markedUTF8   encoding = "\xef\xbb\xbf"
	littleEndian encoding = "\xff\xfe"
	bigEndian    encoding = "\xfe\xff"
)

// decode returns the text of r in UTF-8 and without its mark. Bytes that are not UTF-8
// stay as they are, to be refused and not replaced.
func decode(r io.Reader) (io.Reader, encoding, error) {
	buffered := bufio.NewReader(r)
	head, err := buffered.Peek(len(markedUTF8))
	if err != nil && err != io.EOF {
		return nil, "", err
	}
	for _, mark := range []encoding{markedUTF8, littleEndian, bigEndian} {
		if !strings.HasPrefix(string(head), string(mark)) {
			continue
		}
		if _, _ = buffered.Discard(len(mark)); mark == markedUTF8 { // they are in the buffer
			return buffered, mark, nil
		}
		return transform.NewReader(buffered, mark.utf16().NewDecoder()), mark, nil
	}
	return buffered, "", nil
}

func (e encoding) isUTF16() bool { return e == littleEndian || e == bigEndian }

func (e encoding) utf16() textencoding.Encoding {
	if e == bigEndian {
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
}

// encode is the inverse of decode, but for the mark.
func (e encoding) encode(text string) (string, error) {
	if !e.isUTF16() {
		return text, nil
	}
	return e.utf16().NewEncoder().String(text)
}
