package rerank

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"text/tabwriter"

	"gecrank/text"
)

// Reason is one feature's part in the difference between two hypotheses' scores.
type Reason struct {
	Name                  string
	Weight, Winner, Rival float64
}

// Margin is what the feature adds to the winner's lead.
func (r Reason) Margin() float64 { return r.Weight * (r.Winner - r.Rival) }

// Reasons returns why one hypothesis scores differently from another, the weightiest
// first. The margins sum to the difference of the scores.
func (r *Result) Reasons(winner, rival int) []Reason {
	var reasons []Reason
	for k, column := range r.Columns {
		reasons = append(reasons, Reason{column.Name, r.Weights[k], r.Row(winner)[k], r.Row(rival)[k]})
	}
	won, lost := byName(r.Sparse(winner)), byName(r.Sparse(rival))
	either := maps.Clone(won)
	maps.Copy(either, lost)
	for _, name := range slices.Sorted(maps.Keys(either)) {
		reasons = append(reasons, Reason{name, r.reranker.Model.Sparse[name], won[name], lost[name]})
	}
	reasons = slices.DeleteFunc(reasons, func(r Reason) bool { return r.Margin() == 0 })
	slices.SortStableFunc(reasons, func(a, b Reason) int { return cmp.Compare(math.Abs(b.Margin()), math.Abs(a.Margin())) })
	return reasons
}

// RenderExplanation writes why the winner beat the decoder's first choice or, if it
// is that choice, the runner-up.
func RenderExplanation(dst []byte, r *Result) ([]byte, error) {
	buffer := bytes.NewBuffer(dst)
	fmt.Fprintf(buffer, "sentence %d\n  source  %s\n  winner  %s\n", r.ID+1, text.Join(r.Source), text.Join(r.Output()))
	if len(r.Scores) < 2 {
		return append(buffer.Bytes(), "  there was no other candidate\n\n"...), nil
	}
	winner, rival, role := r.Best(), 0, "the decoder's first choice"
	if winner == 0 {
		rival, role = r.Order()[1], "the runner-up"
	}
	fmt.Fprintf(buffer, "  rival   %s\n  the winner leads %s by %.4g\n", text.Join(r.Hypotheses[rival].Tokens), role, r.Scores[winner]-r.Scores[rival])
	table := tabwriter.NewWriter(buffer, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "  feature\twinner\trival\tweight\tmargin")
	for _, reason := range r.Reasons(winner, rival) {
		fmt.Fprintf(table, "  %s\t%.5g\t%.5g\t%.4g\t%+.4g\n", reason.Name, reason.Winner, reason.Rival, reason.Weight, reason.Margin())
	}
	table.Flush()
	return append(buffer.Bytes(), '\n'), nil
}
