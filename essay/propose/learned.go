package propose

import (
	"fmt"
	"math"
	"slices"

	"github.com/cespare/xxhash/v2"

	"gecrank/gold"
	"gecrank/text"
)

// longestPattern is the most source words that a learned edit is recognised by.
const longestPattern = 3

// learned holds the edits that annotators often make, by the words that set them off.
type learned struct {
	habits      map[string][]habit
	fingerprint uint64
}

// habit replaces the words of a pattern, all but the first kept ones.
type habit struct {
	kept        int
	replacement []string
	count       int
	share       float64 // of the pattern's occurrences
}

func learn(corpus *gold.Corpus) *learned {
	l := &learned{habits: map[string][]habit{}}
	if corpus == nil {
		return l
	}
	digest := xxhash.New()
	for _, s := range corpus.Sentences {
		fmt.Fprintln(digest, s.Source, s.Annotations[0].Edits)
		for _, e := range s.Annotations[0].Edits {
			// An insertion has no words of its own, and is known by the word before it.
			first := e.Start
			if e.Start == e.End {
				first--
			}
			if first >= 0 && e.End-first <= longestPattern && e.End <= len(s.Source) && first < e.End {
				l.count(text.Join(s.Source[first:e.End]), habit{kept: e.Start - first, replacement: e.Replacement})
			}
		}
	}
	l.fingerprint = digest.Sum64()
	l.keepFrequent(corpus)
	return l
}

func (l *learned) count(pattern string, h habit) {
	at := slices.IndexFunc(l.habits[pattern], func(known habit) bool { return known.kept == h.kept && slices.Equal(known.replacement, h.replacement) })
	if at < 0 {
		at, l.habits[pattern] = len(l.habits[pattern]), append(l.habits[pattern], h)
	}
	l.habits[pattern][at].count++
}

func (l *learned) keepFrequent(corpus *gold.Corpus) {
	// The doubt counts as that many more occurrences left alone.
	const leastShare, doubt = 0.1, 2
	occurrences := map[string]int{}
	for _, s := range corpus.Sentences {
		l.match(s.Source, func(pattern string, _, _ int) { occurrences[pattern]++ })
	}
	for pattern, habits := range l.habits {
		for i := range habits {
			habits[i].share = float64(habits[i].count) / float64(occurrences[pattern]+doubt)
		}
		l.habits[pattern] = slices.DeleteFunc(habits, func(h habit) bool { return h.share < leastShare })
	}
}

// match visits the spans of a sentence that are patterns.
func (l *learned) match(source []string, visit func(pattern string, start, end int)) {
	for start := range source {
		for end := start + 1; end <= min(start+longestPattern, len(source)) && len(l.habits) > 0; end++ {
			if pattern := text.Join(source[start:end]); l.habits[pattern] != nil {
				visit(pattern, start, end)
			}
		}
	}
}

// suggest gives each learned edit a bonus: the log of how much likelier it is than the
// average edit that rules suggest. The presets, which never saw the user's corpus, then
// weigh it like any other gain.
func (l *learned) suggest(s *suggester) {
	const average = 0.01
	l.match(s.source, func(pattern string, start, end int) {
		for _, h := range l.habits[pattern] {
			s.add(confusion, start+h.kept, end, h.replacement...).favour(math.Log10(h.share / (1 - min(h.share, 0.99)) / average))
		}
	})
}
