package features

import "slices"

// newSource marks the hypothesis that changes nothing, and any that gecrank added,
// whose given scores are only a bound.
func newSource(Spec, Environment) (Feature, error) {
	return PerHypothesis(func(list *List, i int, row []float64) {
		h := &list.Hypotheses[i]
		row[0], row[1] = indicator(slices.Equal(h.Tokens, list.Source)), indicator(h.Added)
	}, "unchanged", "added"), nil
}
