package tuning

import "slices"

// On its own training sentences a model looks like an oracle, and weights tuned there
// would trust nothing else. This file keeps the two apart.

// apart returns the training sentences that are not among the tuning sentences.
func apart(training, tuning []*sentence) []*sentence {
	inTuning := map[uint64]bool{}
	for _, s := range tuning {
		inTuning[s.identity] = true
	}
	return slices.DeleteFunc(slices.Clone(training), func(s *sentence) bool { return inTuning[s.identity] })
}

// crossFit returns a model of all the sentences, and for each sentence a model of the
// fifths that it is not in.
func crossFit[M any](sentences []*sentence, fit func([]*sentence) M) (whole M, unseen map[*sentence]M) {
	const folds = 5
	unseen = make(map[*sentence]M, len(sentences))
	parts, rests := dealt(sentences, folds)
	for f, part := range parts {
		model := fit(rests[f])
		for _, s := range part {
			unseen[s] = model
		}
	}
	return fit(sentences), unseen
}
