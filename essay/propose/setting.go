package propose

import (
	"slices"
	"strings"

	"gecrank/text"
)

// setting describes the sentence around an edit. Among names, numbers and terms of art a
// language model's preferences say little, and the writer is seldom a learner.
type setting struct {
	odd    []bool  // by token: a name, a number or an unknown word
	rarity float64 // the mean over the words
}

var settingColumns = []string{"odd", "nearby", "rarity"}

// setting leaves out the words for which a spelling is on offer. They are a learner's mark, and
// must not speak against the sentence's other edits.
func (s *suggester) setting(offered []candidate, rarity func(word string) float64) setting {
	around, words := setting{odd: make([]bool, len(s.source))}, 0
	for i, token := range s.source {
		misspelt := slices.ContainsFunc(offered, func(c candidate) bool { return c.rule == spelling && c.Start == i })
		if misspelt || text.IsPunctuation(token) || s.lower[i] == "i" || isClitic(token) {
			continue
		}
		around.odd[i] = s.isName(i) || !isLetters(s.lower[i]) || !s.Knows(s.lower[i])
		around.rarity += rarity(s.lower[i])
		words++
	}
	around.rarity /= float64(max(words, 1))
	return around
}

func isClitic(token string) bool { return token == "n't" || strings.HasPrefix(token, "'") }

// of returns the settingColumns. The words that the edit replaces do not count.
func (s setting) of(c *candidate) []float64 {
	const reach = 2
	var all, nearby float64
	for i, odd := range s.odd {
		if odd && (i < c.Start || i >= c.End) {
			if all++; c.Start-reach <= i && i < c.End+reach {
				nearby++
			}
		}
	}
	return []float64{all / float64(len(s.odd)), nearby, s.rarity}
}
