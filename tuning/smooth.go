package tuning

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"

	"gecrank/internal/parallel"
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

// minimise fits the sum of the lists' losses, with an L2 penalty, by L-BFGS.
func (p *problem) minimise(loss listLoss, l2 float64) []float64 {
	const (
		shards     = 4 // fixed, so that sums round alike on any number of cores
		iterations = 100
		denseL2    = 0.1
	)
	// A dense column is in every list and a sparse one in a few, so their gradients
	// differ by orders of magnitude. Each weight is therefore searched for in units
	// that even out the curvature.
	units, penalties := p.curvatures(), make([]float64, p.dimensions())
	for i := range units {
		if penalties[i] = l2; i < len(p.columns) {
			penalties[i] = denseL2
		}
		units[i] = 1 / math.Sqrt(units[i]+penalties[i])
	}

	scores, slopes := make([]float64, p.size()), make([]float64, p.size())
	weights, gradient, at := make([]float64, len(units)), make([]float64, len(units)), []float64(nil)
	var losses [shards]float64
	var gradients [shards][]float64
	var total float64
	evaluate := func(x []float64) {
		if floats.Equal(x, at) {
			return
		}
		at = append(at[:0], x...)
		floats.MulTo(weights, x, units)
		parallel.For(shards, func(s int) {
			first, last := s*p.lists()/shards, (s+1)*p.lists()/shards
			p.score(scores, weights, p.starts[first], p.starts[last])
			losses[s], gradients[s] = 0, append(gradients[s][:0], make([]float64, len(x))...)
			for k := first; k < last; k++ {
				from, to := p.starts[k], p.starts[k+1]
				losses[s] += loss(k, scores[from:to], slopes[from:to])
			}
			p.backward(gradients[s], slopes, p.starts[first], p.starts[last])
		})
		floats.MulTo(gradient, weights, penalties)
		total = floats.Dot(gradient, weights)/2 + floats.Sum(losses[:])
		for _, g := range gradients {
			floats.Add(gradient, g)
		}
		floats.Mul(gradient, units)
	}
	// A line search that can make no more progress ends in an error, with the best
	// point so far as the result.
	result, _ := optimize.Minimize(optimize.Problem{
		Func: func(x []float64) float64 { evaluate(x); return total },
		Grad: func(g, x []float64) { evaluate(x); copy(g, gradient) },
	}, make([]float64, len(units)), &optimize.Settings{
		MajorIterations: iterations,
		Converger:       &optimize.FunctionConverge{Relative: 1e-4, Iterations: 3},
	}, &optimize.LBFGS{Store: 8})
	return floats.MulTo(weights, result.X, units)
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
