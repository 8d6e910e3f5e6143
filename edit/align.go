package edit

import "slices"

// Op is one step of an alignment.
type Op uint8

// The steps. Keep and Substitute consume a token on each side, Delete one of the
// source, and Insert one of the target.
const (
	Keep Op = iota
	Substitute
	Delete
	Insert
)

// Alignment is a cheapest sequence of steps from a source to a target.
type Alignment []Op

// Counts is the number of steps of each kind that change something.
type Counts struct{ Deletions, Insertions, Substitutions int }

// Distance is the Levenshtein distance in tokens.
func (c Counts) Distance() int { return c.Deletions + c.Insertions + c.Substitutions }

// Counts tallies the alignment's changes.
func (a Alignment) Counts() Counts {
	var n [4]int
	for _, op := range a {
		n[op&3]++
	}
	return Counts{n[Delete], n[Insert], n[Substitute]}
}

// Edits returns one edit for each maximal run of changes. The replacements share
// target's memory.
func (a Alignment) Edits(target []string) []Edit {
	var edits []Edit
	i, j := 0, 0
	for k := 0; k < len(a); {
		if a[k] == Keep {
			i, j, k = i+1, j+1, k+1
			continue
		}
		start, from := i, j
		for ; k < len(a) && a[k] != Keep; k++ {
			if a[k] != Insert {
				i++
			}
			if a[k] != Delete {
				j++
			}
		}
		edits = append(edits, Edit{start, i, target[from:j:j]})
	}
	return edits
}

// Aligner aligns sentences and reuses its table between them. The zero value is
// ready; it is not safe for concurrent use.
type Aligner struct{ table Table[string] }

// Align returns the alignment of source with target under unit costs.
func Align(source, target []string) Alignment {
	return new(Aligner).Append(nil, source, target)
}

// Append appends the alignment of source with target to dst.
//
// Among equally cheap alignments it keeps the common prefix and then, tracing
// back from the end, prefers a deletion, then an insertion, then the diagonal.
// That rule gives the counts of nusnlp/nbest-reranker, so its weights transfer.
func (al *Aligner) Append(dst Alignment, source, target []string) Alignment {
	prefix := 0
	for prefix < min(len(source), len(target)) && source[prefix] == target[prefix] {
		dst = append(dst, Keep)
		prefix++
	}
	source, target = source[prefix:], target[prefix:]

	t := &al.table
	t.Fill(source, target, 1)
	traced := len(dst)
	for i, j := len(source), len(target); i > 0 || j > 0; {
		switch cost := t.At(i, j); {
		case i > 0 && t.At(i-1, j)+1 == cost:
			dst = append(dst, Delete)
			i--
		case j > 0 && t.At(i, j-1)+1 == cost:
			dst = append(dst, Insert)
			j--
		case t.At(i-1, j-1) == cost:
			dst = append(dst, Keep)
			i, j = i-1, j-1
		default:
			dst = append(dst, Substitute)
			i, j = i-1, j-1
		}
	}
	slices.Reverse(dst[traced:])
	return dst
}
