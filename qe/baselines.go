package qe

import (
	"errors"

	"gecrank/internal/torch"
)

// baseline is a variant that needs no libtorch.
type baseline interface {
	Score(source, hypothesis []string) float64
}

// constant is the AVERAGE baseline: the mean label of the decoder's first choices.
type constant float64

func (c constant) Score(_, _ []string) float64 { return float64(c) }

func openBaseline(variant string, arrays torch.Arrays) (baseline, error) {
	mean := arrays[averageArray].Floats
	if len(mean) != 1 {
		return nil, errors.New("the weights file has no average")
	}
	return constant(mean[0]), nil
}

func (t *training) trainBaseline(variant string) error {
	sum := 0.0
	for _, list := range t.data.lists {
		sum += list.labels[0]
	}
	t.arrays[averageArray] = torch.Array{Shape: []int{1}, Floats: []float32{float32(sum / float64(len(t.data.lists)))}}
	return nil
}
