package tuning

import (
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"gecrank/internal/lbfgs"
)

// learner fits weights a sentence at a time, which unlike MERT works for any number
// of them. start has sound dense weights, in the space's unit, and l2 is the strength
// of the pull of sparse weights towards 0.
type learner func(p *problem, start []float64, l2 float64, rng *rand.Rand) []float64

var learners = map[string]learner{"expected": fitExpectedGain, "pro": fitPRO, "kbmira": fitKBMIRA}

// listLoss returns the loss of list k under its hypotheses' scores, and sets slopes
// to its derivatives by them.
type listLoss func(k int, scores, slopes []float64) float64

// firstChoiceGains are the gains against a corpus of first choices.
func (p *problem) firstChoiceGains() []float64 { return p.gains(make([]float64, p.size())) }

// minimise fits the sum of the lists' losses, with an L2 penalty.
func (p *problem) minimise(loss listLoss, l2 float64) []float64 {
	const denseL2 = 0.1
	penalties := slices.Concat(slices.Repeat([]float64{denseL2}, len(p.columns)), slices.Repeat([]float64{l2}, p.sparseCount))
	scores, slopes := make([]float64, p.size()), make([]float64, p.size())
	return lbfgs.Minimise(p.lists(), p.curvatures(), penalties, func(first, last int, weights, gradient []float64) (sum float64) {
		p.score(scores, weights, p.starts[first], p.starts[last])
		for k := first; k < last; k++ {
			from, to := p.starts[k], p.starts[k+1]
			sum += loss(k, scores[from:to], slopes[from:to])
		}
		p.backward(gradient, slopes, p.starts[first], p.starts[last])
		return sum
	})
}

// curvatures estimates the loss' second derivative by each weight.
func (p *problem) curvatures() []float64 {
	const logistic = 0.25
	curvatures := make([]float64, p.dimensions())
	share := logistic * float64(p.lists()) / float64(max(1, p.size()))
	for c, column := range p.columns {
		curvatures[c] = share * floats.Dot(column, column)
	}
	for _, entries := range p.sparse {
		for _, e := range entries {
			curvatures[e.id] += share * e.value * e.value
		}
	}
	return curvatures
}
