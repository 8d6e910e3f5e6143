package gold

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"unicode/utf8"

	"gecrank/internal/files"
	"gecrank/text"
)

// Load reads the gold file at path, which may be compressed; "-" is standard input.
// The format is recognised from the content: M², NUCLE SGML or BEA JSON. Raw text is
// tokenised by the convention of its format.
func Load(path string) (*Corpus, error) { return load(path, text.CoNLL, text.BEA) }

// LoadWith is Load with a chosen convention for raw text. M² is tokenised already,
// and stays as it is.
func LoadWith(path string, convention text.Convention) (*Corpus, error) {
	return load(path, convention, convention)
}

func load(path string, forSGML, forJSON text.Convention) (*Corpus, error) {
	f, err := files.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	name := files.Name(path)
	decoded, err := files.Decode(f)
	if err != nil {
		return nil, files.Errorf(name, 1, "%w; the file is cut short or damaged, so make or copy it again", err)
	}
	// Lines.Peek would compose accents, and so move the characters that offsets count.
	r := bufio.NewReader(decoded)
	head, _ := r.Peek(r.Size()) // the decoder repeats its error to the reader, who knows the line
	switch head = bytes.TrimSpace(head); {
	case bytes.HasPrefix(head, []byte("<DOC")):
		return ReadSGML(r, name, forSGML)
	case bytes.HasPrefix(head, []byte("{")):
		return ReadJSON(r, name, forJSON)
	}
	return ReadM2(r, name)
}

// eachRawLine visits the lines of r with their characters as they are.
func eachRawLine(r io.Reader, name string, visit func(line []byte, number int) error) error {
	lines := files.NewLines(r, name)
	for {
		line, err := lines.NextBytes()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			return lines.Errorf("not UTF-8 text; if it is text in another encoding, convert it, for example with iconv -f WINDOWS-1252 -t UTF-8")
		}
		// A byte order mark opens a later line where files were concatenated.
		if err := visit(bytes.TrimPrefix(line, []byte("\ufeff")), lines.Number()); err != nil {
			return err
		}
	}
}
