//go:build libtorch

package qe

import (
	"math/rand/v2"
	"slices"

	"gecrank/internal/torch"
)

func (t *training) trainPredictors() error {
	c, data := t.config.Predictor, t.data
	signature := signatureOf(Format, t.Seed, t.device, c, data.pretraining, data.pairs, data.validationPairs)
	// Pretraining mixes the extra pairs with the annotated ones, and the epochs after
	// it use the annotated ones alone.
	var epochs [][]Pair
	if len(data.pretraining) > 0 {
		epochs = slices.Repeat([][]Pair{slices.Concat(data.pretraining, data.pairs)}, c.PretrainingEpochs)
	}
	unjudged := len(epochs)
	epochs = append(epochs, slices.Repeat([][]Pair{data.pairs}, c.Epochs)...)
	var efforts []int
	for _, pairs := range epochs {
		efforts = append(efforts, len(pairs))
	}

	var jobs []*job
	for _, kind := range predictorKinds(t.config.Variants) {
		if kind == pretrained {
			j, done, err := t.taggerJob()
			if err != nil {
				return err
			}
			defer done()
			jobs = append(jobs, j)
			continue
		}
		var p *predictor
		losses := func(all []Pair, rng *rand.Rand) (losses []lossFunc) {
			for _, batch := range byLength(all, c.Batch, func(pair Pair) (int, int) { return len(pair.Target), 1 }, rng) {
				losses = append(losses, func(s *torch.Scope, drop dropout) (torch.Tensor, int) { return p.loss(s, batch, drop) })
			}
			return losses
		}
		jobs = append(jobs, &job{
			prefix: predictorPrefix(kind), schedule: c.Schedule, examples: len(data.pretraining) + len(data.pairs),
			signature: signature, efforts: efforts, unjudged: unjudged,
			build: func(b builder) *torch.Parameters {
				p = newPredictor(b, kind, c, data.vocabularies)
				return &p.parameters
			},
			batches:    func(epoch int, rng *rand.Rand) []lossFunc { return losses(epochs[epoch-1], rng) },
			validation: losses(data.validationPairs, nil),
		})
	}
	return t.runJobs("predictors", jobs)
}

// loss is the mean cross-entropy of a batch's words, and their number.
func (p *predictor) loss(s *torch.Scope, batch []Pair, drop dropout) (torch.Tensor, int) {
	var b pairs
	words := 0
	for _, pair := range batch {
		b.sources, b.targets = append(b.sources, pair.Source), append(b.targets, pair.Target)
		words += len(pair.Target) + 1
	}
	return s.Mean(p.surprisals(s, b, drop)), words
}
