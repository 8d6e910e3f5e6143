package quest

import (
	"maps"
	"slices"

	"gecrank/text"
)

// The IBM-1 probabilities above which a word counts as a translation.
const (
	likelyAbove   = 0.2
	possibleAbove = 0.01
)

// corpus is what the features need to know of the parallel text.
type corpus struct {
	Words map[string]word `json:"words"` // of the source side

	// Quartiles holds, for each length, the source n-grams of the lowest and the
	// highest frequency quartile. No feature asks about the others.
	Quartiles [order]map[string]quartile `json:"quartiles"`
}

type word struct {
	Count    int `json:"count"`
	Likely   int `json:"likely"` // translations
	Possible int `json:"possible"`
}

type quartile int8

const (
	lowest  quartile = 1
	highest quartile = 4
)

func newCorpus(sources, targets [][]string) corpus {
	c := corpus{Words: map[string]word{}}
	for token, count := range countNgrams(sources, 1) {
		c.Words[token] = word{Count: count}
	}
	for _, t := range ibm1(sources, targets, ibmIterations) {
		w, known := c.Words[t.source]
		if !known || t.probability <= possibleAbove {
			continue
		}
		w.Possible++
		if t.probability > likelyAbove {
			w.Likely++
		}
		c.Words[t.source] = w
	}
	for i := range c.Quartiles {
		c.Quartiles[i] = outerQuartiles(countNgrams(sources, i+1))
	}
	return c
}

func countNgrams(sentences [][]string, n int) map[string]int {
	counts := map[string]int{}
	for _, s := range sentences {
		for i := 0; i+n <= len(s); i++ {
			counts[text.Join(s[i:i+n])]++
		}
	}
	return counts
}

// outerQuartiles cuts the n-grams, rarest first, where they make up a quarter and
// three quarters of all occurrences; those as frequent as a cut-off fall below it.
// Quarters of the distinct n-grams would be useless, since most occur once.
func outerQuartiles(counts map[string]int) map[string]quartile {
	total := 0
	for _, count := range counts {
		total += count
	}
	low, high, sum := 0, 0, 0
	for _, count := range slices.Sorted(maps.Values(counts)) {
		if 4*sum < total {
			low = count
		}
		if 4*sum < 3*total {
			high = count
		}
		sum += count
	}
	quartiles := map[string]quartile{}
	for ngram, count := range counts {
		if count <= low {
			quartiles[ngram] = lowest
		} else if count > high {
			quartiles[ngram] = highest
		}
	}
	return quartiles
}
