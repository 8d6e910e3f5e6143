package features

import (
	"strings"
	"sync"
	"sync/atomic"

	"gecrank/text"
)

// newStem counts the substitutions that keep the Snowball stem, other than those of
// capitalisation only.
func newStem(spec Spec, _ Environment) (Feature, error) {
	stems, err := newStems(Get[string](spec, "language"))
	if err != nil {
		return nil, err
	}
	return PerEdit(func(original, replacement []string) float64 {
		return countPairs(original, replacement, func(a, b string) bool { return !strings.EqualFold(a, b) && stems.of(a) == stems.of(b) })
	}), nil
}

// stems remembers a stemmer's answers, since it takes microseconds for a word and
// the same few words come again and again.
type stems struct {
	stemmer text.Stemmer
	known   sync.Map
	count   atomic.Int32
}

func newStems(language string) (*stems, error) {
	stemmer, err := text.NewStemmer(language)
	return &stems{stemmer: stemmer}, err
}

func (s *stems) of(word string) string {
	// The limit keeps memory flat on input of any length.
	const remembered = 20_000
	if stem, ok := s.known.Load(word); ok {
		return stem.(string)
	}
	word = strings.Clone(word) // or it would keep its whole line alive
	stem := s.stemmer.Stem(word)
	if s.count.Add(1)%remembered == 0 {
		s.known.Clear()
	}
	s.known.Store(word, stem)
	return stem
}
