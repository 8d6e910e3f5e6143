package edit

import "slices"

// unreachable exceeds every real cost and survives small additions.
const unreachable = 1 << 29

// Table is a Levenshtein table of which only a band around the diagonal is
// filled (Ukkonen 1985). Corrections are close to their sources, so this costs
// about length × distance. The zero value is ready, and Fill reuses its memory.
type Table[T comparable] struct {
	cells  []int32
	low    int // the lowest diagonal j-i in the band
	stride int // the band's width plus a guard cell on each side
}

// Fill computes the costs of turning a into b, where an insertion or a deletion
// costs 1 and a substitution costs substitution.
func (t *Table[T]) Fill(a, b []T, substitution int32) {
	skew := max(len(a)-len(b), len(b)-len(a))
	t.fillBand(a, b, substitution, 1)
	// A path that leaves a band with this margin costs at least skew+2(margin+1).
	// Growing the band geometrically bounds the waste; the cost already found
	// bounds the margin that can be needed.
	for margin := 1; ; {
		needed := (int(t.At(len(a), len(b))) - skew) / 2
		if needed <= margin {
			return
		}
		margin = min(needed, 4*margin)
		t.fillBand(a, b, substitution, margin)
	}
}

// At is the cost of turning a[:i] into b[:j]. It is exact for every cell on a
// cheapest path through the whole table, and never too low elsewhere. The cell
// must be on such a path or next to one.
func (t *Table[T]) At(i, j int) int32 { return t.cells[i*t.stride+j-i-t.low+1] }

func (t *Table[T]) fillBand(a, b []T, substitution int32, margin int) {
	n, m := len(a), len(b)
	t.low = min(0, m-n) - margin
	high := max(0, m-n) + margin
	t.stride = high - t.low + 3
	t.cells = slices.Grow(t.cells[:0], (n+1)*t.stride)[:(n+1)*t.stride]

	var above []int32
	for i := 0; i <= n; i++ {
		row := t.cells[i*t.stride : (i+1)*t.stride]
		first, last := max(0, i+t.low), min(m, i+high)
		k := first - i - t.low + 1
		left := int32(unreachable)
		row[k-1] = left
		for j := first; j <= last; j, k = j+1, k+1 {
			if i == 0 || j == 0 {
				left = int32(i + j)
			} else {
				diagonal := above[k]
				if a[i-1] != b[j-1] {
					diagonal += substitution
				}
				left = min(diagonal, above[k+1]+1, left+1)
			}
			row[k] = left
		}
		row[k] = unreachable
		above = row
	}
}
