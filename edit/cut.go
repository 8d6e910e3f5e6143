package edit

import (
	"slices"
	"strings"
)

// Cut divides runs of changes, as Alignment.Edits gives them, into edits much as an
// annotator would mark them.
func Cut(source []string, runs []Edit) (edits []Edit) {
	for _, run := range joinMoves(source, runs) {
		edits = append(edits, splitRun(source, run)...)
	}
	return edits
}

// joinMoves makes one edit of a deletion and a nearby insertion of the same words,
// since half of a change of word order is no correction.
func joinMoves(source []string, runs []Edit) []Edit {
	const furthest = 2 // as many unchanged tokens as the M² scorer lets an edit span
	var joined []Edit
	for i := 0; i < len(runs); i++ {
		e := runs[i]
		if i+1 < len(runs) {
			next := runs[i+1]
			if next.Start-e.End <= furthest && slices.Equal(source[e.Start:e.End], next.Replacement) && slices.Equal(source[next.Start:next.End], e.Replacement) {
				e = Edit{Start: e.Start, End: next.End, Replacement: slices.Concat(e.Replacement, source[e.End:next.Start], next.Replacement)}
				i++
			}
		}
		joined = append(joined, e)
	}
	return joined
}

// splitRun peels from both ends of a run of changes each word that is only respelt
// or inflected, as an annotator would mark it apart. Peeling keeps the edits on a
// cheapest alignment, which is where the M² scorer looks for them.
func splitRun(source []string, run Edit) []Edit {
	if Squeeze(source[run.Start:run.End]) == Squeeze(run.Replacement) {
		return []Edit{run} // "every day" for "Everyday" is one correction
	}
	var before, after []Edit
	paired := func() bool { return run.Start < run.End && len(run.Replacement) > 0 }
	for paired() && SameWord(source[run.Start], run.Replacement[0]) {
		before = append(before, Edit{Start: run.Start, End: run.Start + 1, Replacement: run.Replacement[:1:1]})
		run.Start, run.Replacement = run.Start+1, run.Replacement[1:]
	}
	for last := len(run.Replacement) - 1; paired() && SameWord(source[run.End-1], run.Replacement[last]); last-- {
		after = append(after, Edit{Start: run.End - 1, End: run.End, Replacement: run.Replacement[last:]})
		run.End, run.Replacement = run.End-1, run.Replacement[:last:last]
	}
	if run.Start < run.End || len(run.Replacement) > 0 {
		before = append(before, run)
	}
	slices.Reverse(after)
	return append(before, after...)
}

// SameWord reports whether two different words have most of their letters in common.
func SameWord(a, b string) bool {
	const longest = 64 // bytes; anything longer is no word, and costly to align
	if a == b || len(a) > longest || len(b) > longest {
		return false
	}
	x, y := []rune(strings.ToLower(a)), []rune(strings.ToLower(b))
	var table Table[rune]
	table.Fill(x, y, 2)
	return 3*int(table.At(len(x), len(y))) <= len(x)+len(y)
}

// Squeeze is the tokens without spaces or capitals.
func Squeeze(tokens []string) string { return strings.ToLower(strings.Join(tokens, "")) }
