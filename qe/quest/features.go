package quest

import (
	"slices"
	"strings"
	"unicode/utf8"

	"gecrank/text"
)

const numFeatures = 17

// vector holds the features in the order of their QuEst ids.
type vector [numFeatures]float64

// marks are the characters that QuEst counts as punctuation.
const marks = ".,!?:;¡¿،؛؟"

// features takes the two sentences' log10 probabilities as given. A mean or share
// of nothing is 0. Stored models depend on every detail here.
func (c *corpus) features(source, hypothesis []string, sourceLogProb, hypothesisLogProb float64) vector {
	var letters, likely, possible float64
	for _, token := range source {
		letters += float64(utf8.RuneCountInString(token))
		w := c.Words[token]
		likely += float64(w.Likely)
		possible += per(float64(w.Possible), w.Count)
	}
	lowered := make([]string, len(hypothesis))
	for i, token := range hypothesis {
		lowered[i] = strings.ToLower(token)
	}
	rare1, frequent1 := c.quartileShares(source, 1)
	rare2, frequent2 := c.quartileShares(source, 2)
	rare3, frequent3 := c.quartileShares(source, 3)

	n := len(source)
	return vector{
		float64(n),               // 1001
		float64(len(hypothesis)), // 1002
		per(letters, n),          // 1006
		sourceLogProb,            // 1009
		hypothesisLogProb,        // 1012
		per(float64(len(hypothesis)), len(distinct(lowered))), // 1015
		per(likely, n),   // 1022
		per(possible, n), // 1036
		rare1, frequent1, // 1046, 1049
		rare2, frequent2, // 1050, 1053
		rare3, frequent3, // 1054, 1057
		c.knownShare(source),   // 1058
		countMarks(source),     // 1074
		countMarks(hypothesis), // 1075
	}
}

func (c *corpus) quartileShares(tokens []string, n int) (rare, frequent float64) {
	ngrams := len(tokens) - n + 1
	for i := range ngrams {
		switch c.Quartiles[n-1][text.Join(tokens[i:i+n])] {
		case lowest:
			rare++
		case highest:
			frequent++
		}
	}
	return per(rare, ngrams), per(frequent, ngrams)
}

func (c *corpus) knownShare(tokens []string) float64 {
	words, known := distinct(tokens), 0.0
	for _, w := range words {
		if c.Words[w].Count > 0 {
			known++
		}
	}
	return per(known, len(words))
}

func countMarks(tokens []string) (count float64) {
	for _, token := range tokens {
		for _, r := range token {
			if strings.ContainsRune(marks, r) {
				count++
			}
		}
	}
	return count
}

func distinct(tokens []string) []string { return slices.Compact(slices.Sorted(slices.Values(tokens))) }

func per(sum float64, n int) float64 {
	if n <= 0 {
		return 0
	}
	return sum / float64(n)
}
