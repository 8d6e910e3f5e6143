package text

import (
	"fmt"
	"strings"

	"github.com/kljensen/snowball"
)

// Stemmer reduces words to their lower-case Snowball stems. It is safe for
// concurrent use.
type Stemmer struct{ language string }

// NewStemmer returns the stemmer for a language named in English, in lower case.
func NewStemmer(language string) (Stemmer, error) {
	if _, err := snowball.Stem("", language, true); err != nil {
		return Stemmer{}, fmt.Errorf("no stemmer for language %q; choose english, french, hungarian, norwegian, russian, spanish or swedish", language)
	}
	return Stemmer{language}, nil
}

// Stem returns the stem of word. Function words are stemmed too, so that "being"
// and "be" agree.
func (s Stemmer) Stem(word string) string {
	stem, _ := snowball.Stem(word, s.language, true) // NewStemmer has ruled out the only error
	if stem == "" {
		return strings.ToLower(word)
	}
	return stem
}
