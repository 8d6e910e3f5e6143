package edit

import (
	"slices"
	"strings"

	"gecrank/text"
)

// Respace gives the source's tokens to every span of target that differs from the
// source only in the spacing around punctuation, such as "don 't" for "do n't"
// or "well - known" for "well-known". Those differences come from tokenisers,
// whereas "every day" for "everyday" is a correction and stays.
//
// alignment aligns source with target. If nothing changes, Respace returns target
// itself and false.
func Respace(source, target []string, alignment Alignment) ([]string, bool) {
	var fixes []Edit // spans of target
	shift := 0       // target position minus source position, before the edit
	sourceDone, targetDone := 0, 0
	for _, e := range alignment.Edits(target) {
		from, to := e.Start+shift, e.Start+shift+len(e.Replacement)
		shift = to - e.End
		// The alignment may have matched a span's first token, a quote say, with its
		// twin nearby, so the search takes in one more token on each side.
		for i := max(e.Start-1, sourceDone); i < min(e.End+1, len(source)); i++ {
			for j := max(from-1, targetDone); j < min(to+1, len(target)); j++ {
				if n, m := sameLetters(source[i:], target[j:]); n > 0 {
					fixes = append(fixes, Edit{j, j + m, source[i : i+n]})
					sourceDone, targetDone = i+n, j+m
					i += n - 1
					break
				}
			}
		}
	}
	if fixes == nil {
		return target, false
	}
	// A lookalike beside the edit can pass the search; a true one brings target closer.
	respaced := Apply(target, fixes)
	if Align(source, respaced).Counts().Distance() >= alignment.Counts().Distance() {
		return target, false
	}
	return respaced, true
}

// sameLetters returns the lengths of the shortest prefixes of a and b that spell
// the same string in different tokens and involve punctuation, or zeros.
func sameLetters(a, b []string) (n, m int) {
	x, y := a[0], b[0]
	if len(x) == len(y) {
		return 0, 0
	}
	for n, m = 1, 1; x != y; {
		if rest, ok := strings.CutPrefix(x, y); ok && m < len(b) {
			x, y, m = rest, b[m], m+1
		} else if rest, ok := strings.CutPrefix(y, x); ok && n < len(a) {
			x, y, n = a[n], rest, n+1
		} else {
			return 0, 0
		}
	}
	if !slices.ContainsFunc(a[:n], text.HasPunctuation) {
		return 0, 0
	}
	return n, m
}
