package features

import (
	"sync"

	"gecrank/lm"
)

// ngramModel is what the features over an n-gram model share.
type ngramModel struct {
	*lm.Model
	scorers sync.Pool
}

func openNgramModel(spec Spec) (*ngramModel, error) {
	model, err := lm.Open(Get[string](spec, PathKey))
	if err != nil {
		return nil, err
	}
	return &ngramModel{Model: model, scorers: sync.Pool{New: func() any { return model.NewScorer() }}}, nil
}

func (*ngramModel) Columns([]string) []string { return []string{"logprob", "unknown"} }

// memorised reports whether the model holds every n-gram of a long sentence at its
// full order. New text of that length nearly always has one that it lacks, so this
// finds the training sentences of a model from any toolkit. Below order 3 it cannot.
func (m *ngramModel) memorised(tokens []string) bool {
	const long = 10
	score, err := m.NewScorer().Sentence(tokens)
	return err == nil && m.Order() >= 3 && len(tokens) >= long && score.FullOrder == len(tokens)+1
}
