// Package edit aligns a sentence with its correction and describes the
// difference as edits. Sentences are token slices; spans are half-open and count
// from 0.
package edit

import (
	"cmp"
	"slices"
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
