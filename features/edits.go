package features

func newLevenshtein(Spec, Environment) (Feature, error) {
	return PerHypothesis(func(list *List, i int, row []float64) { row[0] = float64(list.Alignment(i).Counts().Distance()) }), nil
}

func newEdits(Spec, Environment) (Feature, error) {
	return PerHypothesis(func(list *List, i int, row []float64) {
		c := list.Alignment(i).Counts()
		row[0], row[1], row[2] = float64(c.Deletions), float64(c.Insertions), float64(c.Substitutions)
	}, "deletions", "insertions", "substitutions"), nil
}
