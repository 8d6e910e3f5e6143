package edit

import (
	"strings"

	"gecrank/text"
)

// Overlap is the share of source's tokens that also occur in target, in any
// order and any case. It tells a correction of source (near 1) from another
// sentence (seldom above 0.4). An empty source gives 1. The cost can be the product of
// the lengths, so only the first text.MaxTokens of each count.
func Overlap(source, target []string) float64 {
	if len(source) == 0 {
		return 1
	}
	source, target = source[:min(len(source), text.MaxTokens)], target[:min(len(target), text.MaxTokens)]
	shared, next := 0, 0
	for _, token := range source {
		// Searching on from the last match makes a close correction cost one pass.
		for range target {
			if next == len(target) {
				next = 0
			}
			next++
			if other := target[next-1]; len(other) == len(token) && (other == token || strings.EqualFold(other, token)) {
				shared++
				break
			}
		}
	}
	return float64(shared) / float64(len(source))
}

// Comparable reports whether two sentences have enough words for Overlap to say
// anything about them.
func Comparable(source, target []string) bool { return len(source) >= 4 && len(target) > 0 }

// Unlike reports whether target is hardly a correction of source.
func Unlike(source, target []string) bool {
	return Comparable(source, target) && Overlap(source, target) < 0.4
}

// Alike reports whether target is very probably a correction of source.
func Alike(source, target []string) bool {
	return Comparable(source, target) && Overlap(source, target) >= 0.7 && Overlap(target, source) >= 0.7
}
