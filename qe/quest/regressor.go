package quest

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/mat"
)

const (
	maxLandmarks = 300

	// blockRows is how many rows of the kernel matrix are held at once.
	blockRows = 256

	// jitter, times the number of examples, is added to the diagonal. It outweighs
	// rounding, which would make the equations of a wide kernel unsolvable.
	jitter = 1e-10
)

// The settings tried. Scaled points lie about 2·numFeatures apart, squared, so the
// kernels run from local to nearly linear.
var (
	gammas = [...]float64{1. / 16, 1. / 48, 1. / 144, 1. / 432, 1. / 1296}
	ridges = [...]float64{1e3, 1e2, 1e1, 1, 1e-1, 1e-2, 1e-3}
)

type observation struct {
	features vector
	label    float64
}

// regressor is ridge regression with the kernel exp(-Gamma·distance²), restricted
// to a random sample of the examples as landmarks (the Nyström method; Williams and
// Seeger 2001). Fitting n examples on m landmarks costs n·m² for each Gamma.
type regressor struct {
	Scaler    scaler    `json:"scaler"`
	Mean      float64   `json:"mean"`
	Gamma     float64   `json:"gamma"`
	Landmarks []vector  `json:"landmarks"` // scaled
	Weights   []float64 `json:"weights"`
}

func (r *regressor) predict(features vector) float64 {
	return r.combine(r.similarities(make([]float64, 0, maxLandmarks), r.Scaler.apply(features)), r.Weights)
}

// similarities appends the kernel's value between a scaled point and each landmark.
func (r *regressor) similarities(dst []float64, point vector) []float64 {
	for i := range r.Landmarks {
		squared := 0.0
		for j, x := range &r.Landmarks[i] {
			squared += (x - point[j]) * (x - point[j])
		}
		dst = append(dst, math.Exp(-r.Gamma*squared))
	}
	return dst
}

func (r *regressor) combine(similarities, weights []float64) float64 {
	sum := r.Mean
	for i, w := range weights {
		sum += w * similarities[i]
	}
	return max(0, min(1, sum))
}

// fit returns the regressor with the least squared error on validation, and of
// equals the first tried.
func fit(train, validation []observation, rng *rand.Rand) regressor {
	r := regressor{Scaler: newScaler(train)}
	for _, o := range train {
		r.Mean += o.label / float64(len(train))
	}
	for _, o := range sample(train, maxLandmarks, rng) {
		r.Landmarks = append(r.Landmarks, r.Scaler.apply(o.features))
	}
	var best regressor
	least := math.Inf(1)
	for _, r.Gamma = range gammas {
		candidates := r.solve(train)
		for i, loss := range r.losses(candidates, validation) {
			if loss < least {
				best, least = r, loss
				best.Weights = candidates[i]
			}
		}
	}
	return best
}

// solve returns the weights w for each ridge λ. With K the examples' similarities to
// the landmarks and L the landmarks' own, (KᵀK + λL)·w = Kᵀ(labels − mean).
func (r *regressor) solve(train []observation) (candidates [][]float64) {
	m := len(r.Landmarks)
	gram, moments := mat.NewSymDense(m, nil), mat.NewVecDense(m, nil)
	var rows []float64
	for block := range slices.Chunk(train, blockRows) {
		rows = rows[:0]
		for _, o := range block {
			rows = r.similarities(rows, r.Scaler.apply(o.features))
			moments.AddScaledVec(moments, o.label-r.Mean, mat.NewVecDense(m, rows[len(rows)-m:]))
		}
		gram.SymRankK(gram, 1, mat.NewDense(len(block), m, rows).T())
	}
	rows = rows[:0]
	for i, landmark := range r.Landmarks {
		rows = r.similarities(rows, landmark)
		gram.SetSym(i, i, gram.At(i, i)+jitter*float64(len(train)))
	}
	penalty := mat.NewSymDense(m, rows)

	for _, ridge := range ridges {
		var system mat.SymDense
		system.ScaleSym(ridge, penalty)
		system.AddSym(&system, gram)
		var cholesky mat.Cholesky
		weights := make([]float64, m)
		if cholesky.Factorize(&system) && cholesky.SolveVecTo(mat.NewVecDense(m, weights), moments) == nil {
			candidates = append(candidates, weights)
		}
	}
	return candidates
}

// losses returns the summed squared error of each set of weights.
func (r *regressor) losses(candidates [][]float64, validation []observation) []float64 {
	losses := make([]float64, len(candidates))
	var row []float64
	for _, o := range validation {
		row = r.similarities(row[:0], r.Scaler.apply(o.features))
		for i, weights := range candidates {
			miss := r.combine(row, weights) - o.label
			losses[i] += miss * miss
		}
	}
	return losses
}
