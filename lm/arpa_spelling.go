package lm

import (
	"bytes"
	"regexp"
	"unicode/utf8"

	"gecrank/internal/files"
)

// To KenLM a non-breaking space is a letter, so models of web text have words that contain
// one. Where it cannot be part of a word, it separates fields like any other space.
var (
	nonBreakingSpace = []byte("\u00a0")
	spaceAfterWeight = regexp.MustCompile(`(?m)^[^ \t\n]*\x{a0}.*`)
)

func breakSpaces(text []byte) []byte { return bytes.ReplaceAll(text, nonBreakingSpace, []byte{' '}) }

// breakSpaces replaces the non-breaking spaces that are separators: among the unigrams
// those of a line whose probability ends in one, and later all unless some word has one.
func (b *batch) breakSpaces(order int, inWords bool) {
	switch {
	case inWords || !bytes.Contains(b.text, nonBreakingSpace):
	case order == 1:
		b.text = spaceAfterWeight.ReplaceAllFunc(b.text, breakSpaces)
	default:
		b.text = breakSpaces(b.text)
	}
}

// checkSpellings reports words that are not UTF-8, which no text can match. A few are the
// debris of a crawl. If they outnumber the other accented words, the file is in another
// encoding.
func (a *arpaReader) checkSpellings(unigrams []*batch) error {
	accented, invalid, first := 0, 0, ""
	for _, b := range unigrams {
		for _, word := range b.words {
			if !utf8.ValidString(word) {
				if invalid++; invalid == 1 {
					first = word
				}
			} else if utf8.RuneCountInString(word) < len(word) {
				accented++
			}
		}
	}
	if invalid > accented {
		return files.Errorf(a.name, 0, "%d of its words, such as %.40q, are %w", invalid, first, files.ErrEncoding)
	}
	if invalid > 0 {
		a.warnf("%d of its words, such as %.40q, are not UTF-8, so no text can match them", invalid, first)
	}
	return nil
}
