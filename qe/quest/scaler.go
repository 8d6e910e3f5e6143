package quest

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// damping is the least variance that whitening assumes in any direction, as a share
// of a feature's own. Without it, features that nearly repeat others become noise.
const damping = 0.01

// scaler maps features to the space in which the kernel measures distance.
//
// It takes logarithms, which shorten the long tails of lengths and turn ratios
// such as log probability per word into differences. Then it standardises and
// decorrelates: the lengths and probabilities of source and hypothesis rise
// together, and what tells of quality is the little by which they differ.
type scaler struct {
	Mean   vector              `json:"mean"`
	Matrix [numFeatures]vector `json:"matrix"`
}

// logarithms loses nothing by dropping the sign, since each feature has only one.
func logarithms(v vector) vector {
	for i, x := range v {
		v[i] = math.Log1p(math.Abs(x))
	}
	return v
}

func newScaler(observations []observation) scaler {
	var s scaler
	n := float64(len(observations))
	for _, o := range observations {
		v := logarithms(o.features)
		floats.AddScaled(s.Mean[:], 1/n, v[:])
	}
	covariance := mat.NewSymDense(numFeatures, nil)
	for _, o := range observations {
		v := logarithms(o.features)
		floats.Sub(v[:], s.Mean[:])
		covariance.SymRankOne(covariance, 1/n, mat.NewVecDense(numFeatures, v[:]))
	}

	var weight vector // 0 for a feature that never varies
	for i := range weight {
		if variance := covariance.At(i, i); variance > 1e-12 {
			weight[i] = 1 / math.Sqrt(variance)
		}
	}
	correlation := mat.NewSymDense(numFeatures, nil)
	for i := range numFeatures {
		for j := range i {
			correlation.SetSym(i, j, covariance.At(i, j)*weight[i]*weight[j])
		}
		correlation.SetSym(i, i, 1+damping)
	}

	// Damping makes the matrix positive definite and well conditioned, so neither step can fail.
	var cholesky mat.Cholesky
	var inverse mat.TriDense
	cholesky.Factorize(correlation)
	_ = inverse.InverseTri(cholesky.RawU())
	for i := range numFeatures {
		for j := range numFeatures {
			s.Matrix[i][j] = inverse.At(j, i) * weight[j]
		}
	}
	return s
}

func (s *scaler) apply(features vector) (point vector) {
	v := logarithms(features)
	floats.Sub(v[:], s.Mean[:])
	for i := range point {
		point[i] = floats.Dot(s.Matrix[i][:], v[:])
	}
	return point
}
