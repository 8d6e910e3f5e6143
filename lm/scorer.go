package lm

import (
	"math"
	"slices"
)

// Score is what a model makes of a sentence.
type Score struct {
	LogProb   float64 // log10, the end of the sentence included
	Unknown   int     // words that the model lacks
	FullOrder int     // known words, and the end, matched by the longest n-gram possible there
}

// WordScore is one term of a Score.
type WordScore struct {
	LogProb float32 // log10
	Length  int     // of the n-gram matched
	Unknown bool
}

// Scorer scores sentences for one goroutine. It remembers the last sentence, and
// looks up only the n-grams that the next does not share with it at either end.
//
// Look-ups go by length and not by position: all the bigrams, then all the
// trigrams. Those of one length are independent, so their cache misses overlap.
type Scorer struct {
	model    *Model
	tokens   []string
	matches  []match   // for <s>, each token and </s>
	backoffs []float32 // per match, of the n-grams of each length that end there
	searches []search
	speller  speller
}

// match is the longest n-gram that ends at a position.
type match struct {
	word   uint32
	length int32
	prob   float32
}

// NewScorer returns a scorer that is valid until the model is closed.
func (m *Model) NewScorer() *Scorer { return &Scorer{model: m} }

// Sentence scores tokens between <s> and </s>. The result does not depend on
// earlier calls, and nothing is allocated unless the sentence is the longest yet.
// An error means that a binary file is damaged.
func (s *Scorer) Sentence(tokens []string) (Score, error) {
	score, err := s.score(tokens)
	if err != nil {
		s.tokens, s.matches = s.tokens[:0], s.matches[:0]
		return Score{}, damaged(s.model.name, err)
	}
	return score, nil
}

// AppendWords appends the terms of the sentence last scored: one for each token
// and one for </s>.
func (s *Scorer) AppendWords(words []WordScore) []WordScore {
	for i := 1; i < len(s.matches); i++ {
		words = append(words, WordScore{s.logProb(i), int(s.matches[i].length), s.unknown(i)})
	}
	return words
}

func (s *Scorer) score(tokens []string) (score Score, err error) {
	defer catchFault(trapFaults(), &err)
	from, to, err := s.replace(tokens)
	if err == nil {
		err = s.lookUp(from, to)
	}
	if err != nil {
		return score, err
	}
	for i := 1; i < len(s.matches); i++ {
		score.LogProb += float64(s.logProb(i))
		if s.unknown(i) {
			score.Unknown++
		} else if int(s.matches[i].length) == min(i+1, s.model.order) {
			score.FullOrder++
		}
	}
	if math.IsNaN(score.LogProb) || math.IsInf(score.LogProb, 0) {
		return score, errNotFinite
	}
	return score, nil
}

func (s *Scorer) unknown(i int) bool { return s.matches[i].word == unknownID && i <= len(s.tokens) }

// logProb adds to the match at i the back-offs of the longer contexts, in single
// precision and shortest first, as KenLM does.
func (s *Scorer) logProb(i int) float32 {
	sum := s.matches[i].prob
	before := s.backoffs[(i-1)*s.model.order:]
	for n := int(s.matches[i].length); n <= int(s.matches[i-1].length); n++ {
		sum += before[n-1] // zero at the highest order
	}
	return sum
}

// replace makes tokens the current sentence, and returns the half-open range of
// positions whose matches could not be carried over.
func (s *Scorer) replace(tokens []string) (from, to int, err error) {
	old, size, order := len(s.matches), len(tokens)+2, s.model.order
	prefix, suffix := sharedEnds(s.tokens, tokens)
	head, tail := prefix+1, suffix+1 // with the markers
	if old == 0 {
		head, tail = 0, 0
	}
	s.matches = moveTail(s.matches, tail, size)
	s.backoffs = moveTail(s.backoffs[:old*order], tail*order, size*order)
	s.tokens = append(s.tokens[:prefix], tokens[prefix:]...)

	s.matches[0].word, s.matches[size-1].word = s.model.begin, s.model.end
	for i := prefix; i < len(tokens)-suffix; i++ {
		if s.matches[i+1].word, err = s.model.wordID(tokens[i], &s.speller); err != nil {
			return 0, 0, err
		}
	}
	// A match depends on its own words and on the one before, which failed to
	// extend it. Once those all lie in the tail, so do those of every later match.
	to = size - tail
	for shared := 1; to < size && min(int(s.matches[to].length)+1, order) > shared; shared++ {
		to++
	}
	return head, to, nil
}

// sharedEnds counts the tokens that a and b share at the start and then at the end.
func sharedEnds(a, b []string) (prefix, suffix int) {
	shorter := min(len(a), len(b))
	for prefix < shorter && a[prefix] == b[prefix] {
		prefix++
	}
	for prefix+suffix < shorter && a[len(a)-1-suffix] == b[len(b)-1-suffix] {
		suffix++
	}
	return prefix, suffix
}

// moveTail resizes s, keeping its last tail elements at the end.
func moveTail[T any](s []T, tail, size int) []T {
	old := len(s)
	s = slices.Grow(s, max(0, size-old))
	copy(s[size-tail:size], s[old-tail:old])
	return s[:size]
}

// lookUp finds the matches at positions from to to.
func (s *Scorer) lookUp(from, to int) error {
	order, matches, backoffs := s.model.order, s.matches, s.backoffs
	s.searches = slices.Grow(s.searches[:0], len(matches))
	live := s.searches[:to-from]
	for i := range live {
		live[i].position, live[i].word = int32(from+i), matches[from+i].word
	}
	for n := 1; len(live) > 0; n++ {
		if err := s.model.layout.extend(n, live); err != nil {
			return err
		}
		kept := 0
		for i := range live {
			q := &live[i]
			if !q.found {
				continue
			}
			at := int(q.position)
			matches[at].length, matches[at].prob = int32(n), q.prob
			backoffs[at*order+n-1] = q.backoff
			// A longer n-gram needs this one as its suffix and the one before as its context.
			if q.extends && at >= n && int(matches[at-1].length) >= n &&
				math.Float32bits(backoffs[(at-1)*order+n-1]) != deadEnd {
				next := &live[kept]
				next.node, next.end, next.position, next.word = q.node, q.end, q.position, matches[at-n].word
				kept++
			}
		}
		live = live[:kept]
	}
	return nil
}
