package metric

import (
	"math/bits"
	"slices"

	"gecrank/edit"
	"gecrank/gold"
)

// steps records by which single steps cheapest alignments enter a cell: the low
// three bits when a substitution costs 1, and the next three when it costs 2.
type steps uint8

const (
	byDiagonal  steps = 0b001001
	byDeletion  steps = 0b010010
	byInsertion steps = 0b100100
)

// listings is how often the official scorer lists a step: once for each of the two
// tables that has it.
func (s steps) listings(kind steps) int { return bits.OnesCount8(uint8(s & kind)) }

// grid is the union of all cheapest alignments of a source with a hypothesis.
// Cell (i, j) stands after i source tokens and j hypothesis tokens.
type grid struct {
	source, hypothesis []string
	width              int
	cells              []steps
	vertices           int // cells on some alignment

	table      edit.Table[string]
	stack      [][2]int
	insertions []insertion
	wanted     []*gold.Edit
}

func (g *grid) cell(i, j int) int { return i*g.width + j }

// onPath reports whether a cell is a vertex. The origin is, though nothing enters it.
func (g *grid) onPath(cell int) bool { return cell == 0 || g.cells[cell] != 0 }

func (g *grid) build(source, hypothesis []string) {
	g.source, g.hypothesis, g.width = source, hypothesis, len(hypothesis)+1
	g.cells = zeroed(g.cells, (len(source)+1)*g.width)
	g.vertices = 1
	g.trace(1, 0b000111)
	g.trace(2, 0b111000)
}

// trace marks, with the bits of mask, every step on a cheapest path.
func (g *grid) trace(substitution int32, mask steps) {
	t := &g.table
	t.Fill(g.source, g.hypothesis, substitution)
	stack := g.stack[:0]
	stack = append(stack, [2]int{len(g.source), len(g.hypothesis)})
	for len(stack) > 0 {
		i, j := stack[len(stack)-1][0], stack[len(stack)-1][1]
		stack = stack[:len(stack)-1]
		marks := &g.cells[g.cell(i, j)]
		if *marks&mask != 0 || i+j == 0 {
			continue
		}
		if *marks == 0 {
			g.vertices++
		}
		cost := t.At(i, j)
		if i > 0 && t.At(i-1, j)+1 == cost {
			*marks |= byDeletion & mask
			stack = append(stack, [2]int{i - 1, j})
		}
		if j > 0 && t.At(i, j-1)+1 == cost {
			*marks |= byInsertion & mask
			stack = append(stack, [2]int{i, j - 1})
		}
		if i > 0 && j > 0 && t.At(i-1, j-1)+substitution*int32(1-g.kept(i, j)) == cost {
			*marks |= byDiagonal & mask
			stack = append(stack, [2]int{i - 1, j - 1})
		}
	}
	g.stack = stack
}

// kept is 1 if the diagonal step into (i, j) keeps its token, and 0 if it substitutes.
func (g *grid) kept(i, j int) int {
	if g.source[i-1] == g.hypothesis[j-1] {
		return 1
	}
	return 0
}

// eachSpelling visits the pairs of vertices between which the hypothesis reads as
// one of the corrections of a gold edit that is not an insertion.
func (g *grid) eachSpelling(e *gold.Edit, visit func(from, to int)) {
	for k := 0; k <= len(e.Alternatives) && e.Start < e.End; k++ {
		correction := e.Replacement
		if k > 0 {
			correction = e.Alternatives[k-1]
		}
		for j := 0; j+len(correction) < g.width; j++ {
			from, to := g.cell(e.Start, j), g.cell(e.End, j+len(correction))
			if g.onPath(from) && g.onPath(to) && slices.Equal(g.hypothesis[j:j+len(correction)], correction) {
				visit(from, to)
			}
		}
	}
}

// proposal is the edit that leads from one cell to another.
func (g *grid) proposal(from, to int) edit.Edit {
	end := to % g.width
	return edit.Edit{Start: from / g.width, End: to / g.width, Replacement: g.hypothesis[from%g.width : end : end]}
}

// zeroed returns s with n zero elements, reusing its memory.
func zeroed[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}
