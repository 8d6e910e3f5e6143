// Package edit aligns a sentence with its correction and describes the
// difference as edits. Sentences are token slices; spans are half-open and count
// from 0.
package edit

import (
	"cmp"
	"slices"
	"strings"
)

// Edit replaces the source tokens [Start, End) with Replacement. An empty span
// inserts before token Start; an empty replacement deletes.
type Edit struct {
	Start, End  int
	Replacement []string
}

// Equal reports whether two edits make the same change to the same span.
func (e Edit) Equal(f Edit) bool {
	return e.Start == f.Start && e.End == f.End && slices.Equal(e.Replacement, f.Replacement)
}

// Apply returns source with the edits made in order of position; insertions at
// one point keep the order given. An edit that overlaps an earlier one, or does
// not lie inside source, is left out.
func Apply(source []string, edits []Edit) []string {
	edits = slices.SortedStableFunc(slices.Values(edits), func(a, b Edit) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End))
	})
	target := make([]string, 0, len(source))
	done := 0
	for _, e := range edits {
		if e.Start < done || e.End < e.Start || e.End > len(source) {
			continue
		}
		target = append(append(target, source[done:e.Start]...), e.Replacement...)
		done = e.End
	}
	return append(target, source[done:]...)
}

// Overlap is the share of source's tokens that also occur in target, in any
// order and any case. It tells a correction of source (near 1) from another
// sentence (seldom above 0.4). An empty source gives 1.
func Overlap(source, target []string) float64 {
	if len(source) == 0 {
		return 1
	}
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
