// Package corpus reads running text, one tokenised sentence per line, for the
// parts of lm that go through a great deal of it.
package corpus

import (
	"math/bits"
	"strings"

	"gecrank/internal/files"
	"gecrank/text"
)

// Sentences returns a function that gives the lines one by one, and then io.EOF.
// A blank line is an empty sentence unless only blank lines follow it.
func Sentences(lines *files.Lines) func() (string, error) {
	var blanks int
	var held string
	return func() (string, error) {
		for held == "" {
			line, err := lines.Next()
			if err != nil {
				return "", err
			}
			if files.Blank(line) {
				blanks++
			} else {
				held = line
			}
		}
		if blanks > 0 {
			blanks--
			return "", nil
		}
		line := held
		held = ""
		return line, nil
	}
}

// AppendTokens appends what text.Tokens would return, without allocating.
func AppendTokens(tokens []string, line string) []string {
	const ones = 0x0101010101010101
	start, at := 0, 0
	// Eight bytes at a time while they are printable ASCII, where only ' ' is white space.
	for ; at+8 <= len(line); at += 8 {
		s := line[at : at+8]
		x := uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
			uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
		if (x|(x-ones*' '))&(ones*0x80) != 0 {
			break
		}
		for spaces := ^(x + ones*(0x80-'!')) & (ones * 0x80); spaces != 0; spaces &= spaces - 1 {
			end := at + bits.TrailingZeros64(spaces)/8
			if end > start {
				tokens = append(tokens, line[start:end])
			}
			start = end + 1
		}
	}
	for token := range strings.FieldsSeq(line[start:]) {
		tokens = append(tokens, token)
	}
	return tokens
}

// maxCachedStems bounds a Stemmer's memory. Frequent words soon return to a cleared cache.
const maxCachedStems = 1 << 17

// Stemmer stems for one goroutine, and remembers what it has stemmed.
type Stemmer struct {
	stemmer text.Stemmer
	stems   map[string]string
}

// NewStemmer returns a stemmer for a Snowball language. For "" it returns nil,
// which leaves words as they are.
func NewStemmer(language string) (*Stemmer, error) {
	if language == "" {
		return nil, nil
	}
	stemmer, err := text.NewStemmer(language)
	return &Stemmer{stemmer, map[string]string{}}, err
}

// Stem replaces each token by its stem.
func (s *Stemmer) Stem(tokens []string) {
	if s == nil {
		return
	}
	for i, token := range tokens {
		stem, ok := s.stems[token]
		if !ok {
			if len(s.stems) == maxCachedStems {
				clear(s.stems)
			}
			token = strings.Clone(token) // or the cache would keep the whole line
			stem = s.stemmer.Stem(token)
			s.stems[token] = stem
		}
		tokens[i] = stem
	}
}
