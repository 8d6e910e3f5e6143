package features

// newRank gives the position in the decoder's list, and whether that is the first:
// the step from first to second is usually the largest.
func newRank(Spec, Environment) (Feature, error) {
	return PerHypothesis(func(list *List, i int, row []float64) {
		rank := list.Hypotheses[i].Rank
		row[0], row[1] = float64(rank), indicator(rank == 0)
	}, "", "first"), nil
}

func indicator(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}
