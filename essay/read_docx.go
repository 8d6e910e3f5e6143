package essay

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"
)

// The limits of a Word document. Pictures count towards the first only.
const (
	MaxDocxBytes     = 128 << 20
	MaxDocxPartBytes = 32 << 20 // its markup, decompressed

	maxDocxDepth = 200 // of elements within elements
)

// readDocx reads the body of a Word document, with tracked changes accepted.
func (r *reader) readDocx(file io.Reader) error {
	raw, err := docxText(file)
	if err != nil {
		return r.errorf(0, "%w", err)
	}
	r.emit(&record{Essay: r.essay(raw, 0, "")})
	return nil
}

func docxText(file io.Reader) (string, error) {
	packed, err := io.ReadAll(io.LimitReader(file, MaxDocxBytes+1))
	switch {
	case err != nil:
		return "", damagedDocx(err)
	case len(packed) > MaxDocxBytes:
		return "", fmt.Errorf("more than %d MiB, which is the limit for a Word document; save it as plain text", MaxDocxBytes>>20)
	case bytes.HasPrefix(packed, []byte("\xd0\xcf\x11\xe0")):
		return "", errors.New("this Word document has a password, or is of the old .doc kind; save it as .docx without a password")
	}
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return "", damagedDocx(err)
	}
	main := ""
	err = visitPart(archive, "_rels/.rels", func(token xml.Token) error {
		if element, opens := token.(xml.StartElement); opens && strings.HasSuffix(attribute(element, "Type"), "/officeDocument") {
			main = strings.TrimPrefix(path.Clean(attribute(element, "Target")), "/")
		}
		return nil
	})
	if errors.Is(err, errNoPart) {
		main = "word/document.xml"
	} else if err != nil {
		return "", err
	}
	var body docxBody
	if err = visitPart(archive, main, body.visit); err == nil && !body.found {
		err = errNoPart
	}
	return body.text.String(), err
}

var errNoPart = damagedDocx(errors.New("it has no text part"))

func damagedDocx(err error) error {
	return fmt.Errorf("not a readable Word document (%w); open it in Word and save it again as .docx", err)
}

// visitPart gives visit the tokens of one XML file in the archive.
func visitPart(archive *zip.Reader, name string, visit func(xml.Token) error) error {
	part, err := archive.Open(name)
	if err != nil {
		return errNoPart
	}
	defer part.Close() //nolint:errcheck // it is only read
	// Package zip gives no more than the size that the archive declares.
	if info, err := part.Stat(); err != nil || uint64(info.Size()) > MaxDocxPartBytes {
		return fmt.Errorf("its text unpacks to more than %d MiB, which is the limit; divide it, or save it as plain text", MaxDocxPartBytes>>20)
	}
	decoder := xml.NewDecoder(part)
	for depth := 0; ; {
		token, err := decoder.Token()
		switch token.(type) {
		case xml.StartElement:
			depth++
		case xml.EndElement:
			depth--
		}
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return damagedDocx(err)
		case depth > maxDocxDepth:
			return damagedDocx(errors.New("its elements nest too deeply"))
		}
		if err := visit(token); err != nil {
			return err
		}
	}
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// docxBody collects the text of WordprocessingML (ECMA-376, part 1, section 17), with a
// blank line between paragraphs.
type docxBody struct {
	text    strings.Builder
	found   bool
	skipped int  // how deep inside an element that is not the writer's text
	inText  bool // within w:t
	inLine  bool // the paragraph has text
}

func (b *docxBody) visit(token xml.Token) error {
	switch token := token.(type) {
	case xml.StartElement:
		b.open(token.Name.Local)
	case xml.EndElement:
		if b.inText = false; b.skipped > 0 {
			b.skipped--
		} else if token.Name.Local == "p" {
			b.endParagraph()
		}
	case xml.CharData:
		if b.inText {
			b.write(string(token))
		}
	}
	if b.text.Len() > MaxBytes {
		return errTooLarge
	}
	return nil
}

func (b *docxBody) open(name string) {
	if b.skipped > 0 {
		b.skipped++
		return
	}
	switch name {
	case "del", "moveFrom", "pPr", "Fallback": // deleted text, tab stops, a second copy of a text box
		b.skipped = 1
	case "body":
		b.found = true
	case "p": // in a text box, within another
		b.endParagraph()
	case "t":
		b.inText = true
	case "tab":
		b.write("\t")
	case "br", "cr":
		b.write("\n")
	case "noBreakHyphen":
		b.write("-")
	}
}

func (b *docxBody) write(text string) {
	if !b.inLine && b.text.Len() > 0 {
		b.text.WriteByte('\n')
	}
	b.text.WriteString(text)
	b.inLine = true
}

func (b *docxBody) endParagraph() {
	if b.inLine {
		b.text.WriteByte('\n')
	}
	b.inLine = false
}
