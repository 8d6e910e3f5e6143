// Package corpus reads running text, one tokenised sentence per line, for the
// parts of lm that go through a great deal of it.
package corpus

import (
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
	start := 0
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c-'!' <= '~'-'!':
		case c == ' ':
			if i > start {
				tokens = append(tokens, line[start:i])
			}
			start = i + 1
		default: // possibly another kind of white space
			for token := range strings.FieldsSeq(line[start:]) {
				tokens = append(tokens, token)
			}
			return tokens
		}
	}
	if start < len(line) {
		tokens = append(tokens, line[start:])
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
