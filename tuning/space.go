package tuning

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// space is the coordinates in which the optimisers work. Only differences within a
// list decide anything, so each column is taken relative to the first hypothesis
// and divided by the typical size of that difference. Units then play no part.
type space struct {
	scales     []float64     // by column; 0 for one that never differs within a list
	covariance *mat.SymDense // of the scaled columns
	axes       [][]float64   // its eigenvectors, but for those along which nothing varies
	spreads    []float64     // the standard deviation along each
}

// redundant is the variance below which a combination of scaled columns is taken to
// be constant, as length is given insertions and deletions, or a total given its terms.
const redundant = 1e-6

// newSpace leaves out the ignored columns, which then get no weight.
func newSpace(sentences []*sentence, width int, ignored []int) *space {
	products, n := make([]float64, width*width), 0.0
	difference := make([]float64, width)
	for _, s := range sentences {
		for h := 1; h < s.hypotheses; h++ {
			floats.SubTo(difference, s.dense[h*width:(h+1)*width], s.dense[:width])
			for _, c := range ignored {
				difference[c] = 0
			}
			for i, d := range difference {
				if d != 0 {
					floats.AddScaled(products[i*width:(i+1)*width], d, difference)
				}
			}
			n++
		}
	}
	sp := &space{scales: make([]float64, width), covariance: mat.NewSymDense(max(1, width), nil)}
	for i := range width {
		sp.scales[i] = math.Sqrt(products[i*width+i] / max(1, n))
		for j := range i + 1 {
			if scale := sp.scales[i] * sp.scales[j]; scale > 0 {
				sp.covariance.SetSym(i, j, products[i*width+j]/n/scale)
			}
		}
	}
	var eigen mat.EigenSym
	var vectors mat.Dense
	if eigen.Factorize(sp.covariance, true) {
		eigen.VectorsTo(&vectors)
		for k, variance := range eigen.Values(nil) {
			if variance > redundant {
				sp.axes, sp.spreads = append(sp.axes, mat.Col(nil, k, &vectors)), append(sp.spreads, math.Sqrt(variance))
			}
		}
	}
	return sp
}

func (sp *space) scaled(raw []float64) []float64 {
	return floats.MulTo(make([]float64, len(raw)), raw, sp.scales)
}

func (sp *space) raw(weights []float64) []float64 {
	raw := make([]float64, len(weights))
	for i, scale := range sp.scales {
		if scale > 0 {
			raw[i] = weights[i] / scale
		}
	}
	return raw
}

// canonical returns the shortest weights that give the same scores, with an L1 norm
// of 1. Without that, weight on redundant combinations, which is arbitrary, would
// decide how much a run counts in an average.
func (sp *space) canonical(weights []float64) []float64 {
	shortest := make([]float64, len(weights))
	for _, axis := range sp.axes {
		floats.AddScaled(shortest, floats.Dot(axis, weights), axis)
	}
	return normalised(shortest)
}

// randomDirection leans towards combinations of columns that vary little, which a
// search along the columns themselves is slow to explore.
func (sp *space) randomDirection(rng *rand.Rand) []float64 {
	const narrowest = 0.1
	direction := make([]float64, len(sp.scales))
	for k, axis := range sp.axes {
		floats.AddScaled(direction, rng.NormFloat64()/max(sp.spreads[k], narrowest), axis)
	}
	return sp.unit(direction)
}

// unit scales weights so that the scores within a list typically differ by 1.
func (sp *space) unit(weights []float64) []float64 {
	v := mat.NewVecDense(len(weights), weights)
	if variance := mat.Inner(v, sp.covariance, v); variance > 0 {
		return floats.ScaleTo(make([]float64, len(weights)), 1/math.Sqrt(variance), weights)
	}
	return slices.Clone(weights)
}

// without returns the weights, zero in the dropped columns, whose scores come
// closest to those of weights: the other columns stand in as far as they can.
func (sp *space) without(weights []float64, dropped func(column int) bool) []float64 {
	n := len(weights)
	var target, fitted mat.VecDense
	target.MulVec(sp.covariance, mat.NewVecDense(n, weights))
	kept := mat.NewSymDense(n, nil)
	for i := range n {
		if dropped(i) {
			target.SetVec(i, 0)
		}
		for j := range i + 1 {
			if !dropped(i) && !dropped(j) {
				kept.SetSym(i, j, sp.covariance.At(i, j))
			}
		}
		kept.SetSym(i, i, kept.At(i, i)+redundant)
	}
	if err := fitted.SolveVec(kept, &target); err != nil {
		return make([]float64, n) // not reached: the ridge keeps the system well conditioned
	}
	return fitted.RawVector().Data
}

// normalised returns weights with an L1 norm of 1, unless all are 0.
func normalised(weights []float64) []float64 {
	if norm := floats.Norm(weights, 1); norm > 0 {
		return floats.ScaleTo(make([]float64, len(weights)), 1/norm, weights)
	}
	return weights
}

// centroid is the mean of the normalised vectors.
func centroid(vectors [][]float64) []float64 {
	mean := make([]float64, len(vectors[0]))
	for _, v := range vectors {
		floats.AddScaled(mean, 1/float64(len(vectors)), normalised(v))
	}
	return mean
}
