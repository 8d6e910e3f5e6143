package features

func newLength(Spec, Environment) (Feature, error) {
	return PerHypothesis(func(list *List, i int, row []float64) { row[0] = float64(len(list.Hypotheses[i].Tokens)) }), nil
}
