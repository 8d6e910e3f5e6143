package estimate

import (
	"cmp"
	"slices"
	"strings"

	"gecrank/lm"
	"gecrank/lm/internal/corpus"
)

// The special words come first, and the others in order of appearance, as in lmplz.
const (
	unknownID = iota
	beginID
	endID
	firstWordID
)

type vocabulary struct {
	ids       map[string]uint32
	counts    []uint64
	spellings []byte // each followed by a space
	starts    []int  // in spellings, with one more for the end
}

func newVocabulary() *vocabulary {
	v := &vocabulary{ids: map[string]uint32{}, starts: []int{0}}
	for _, word := range []string{lm.UnknownWord, lm.BeginSentence, lm.EndSentence} {
		v.add(word)
	}
	return v
}

// IsSymbol reports whether a model would take word for one of its own markers.
func IsSymbol(word string) bool {
	return word == lm.UnknownWord || word == lm.BeginSentence || word == lm.EndSentence || word == "<UNK>"
}

// add counts one occurrence of word and returns its id.
func (v *vocabulary) add(word string) uint32 {
	id, ok := v.ids[word]
	if !ok {
		id = uint32(len(v.counts))
		v.ids[strings.Clone(word)] = id
		v.counts = append(v.counts, 0)
		v.spellings = append(append(v.spellings, word...), ' ')
		v.starts = append(v.starts, len(v.spellings))
	}
	v.counts[id]++
	return id
}

// spelling returns a word and a space.
func (v *vocabulary) spelling(id uint32) []byte { return v.spellings[v.starts[id]:v.starts[id+1]] }

// memory estimates the bytes that the words take in the map and in the arrays of
// the later passes, doubled for the garbage collector's slack.
func (v *vocabulary) memory(order int) int64 {
	return 2 * (int64(len(v.counts))*int64(80+8*order) + 2*int64(len(v.spellings)))
}

// allowed says of each id whether the options let it stay.
func (v *vocabulary) allowed(options Options) ([]bool, error) {
	allowed := slices.Repeat([]bool{options.Vocabulary == nil}, len(v.counts))
	stemmer, err := corpus.NewStemmer(options.Stems)
	if err != nil {
		return nil, err
	}
	listed := slices.Clone(options.Vocabulary)
	stemmer.Stem(listed)
	for _, word := range listed {
		allowed[v.ids[word]] = true // an absent word marks <unk>, which stays in any case
	}
	if options.VocabularySize > 0 {
		var ranked []uint32
		for id := firstWordID; id < len(allowed); id++ {
			if allowed[id] {
				ranked = append(ranked, uint32(id))
			}
		}
		slices.SortFunc(ranked, func(a, b uint32) int { return cmp.Or(cmp.Compare(v.counts[b], v.counts[a]), cmp.Compare(a, b)) })
		for _, id := range ranked[min(options.VocabularySize, len(ranked)):] {
			allowed[id] = false
		}
	}
	allowed[unknownID], allowed[beginID], allowed[endID] = true, true, true
	return allowed, nil
}
