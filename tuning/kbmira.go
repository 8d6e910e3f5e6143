package tuning

import (
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
)

const (
	miraEpochs  = 20
	miraLongest = 0.01 // the cap on a step

	// Scores start this many times as far apart as gains. With small weights hope and
	// fear are just the best and the worst hypothesis, and all that is learned is to
	// make fewer edits.
	miraStart = 20
)

// fitKBMIRA is batch k-best MIRA (Cherry and Foster 2012). For each list it moves the
// weights just enough that the hope, a good hypothesis that scores well, leads the
// fear, a bad one that scores well, by their difference in gain. It returns the
// averaged weights of the best epoch; averaging and the cap take the place of l2.
//
// Gains are taken against the whole corpus as of the last epoch. Moses takes them
// against a decaying sum of recent sentences, which for M² holds too few edits.
func fitKBMIRA(p *problem, start []float64, _ float64, rng *rand.Rand) []float64 {
	n := p.dimensions()
	weights, average, best := make([]float64, n), make([]float64, n), make([]float64, n)
	timed := make([]float64, n) // each update times its step number, which yields the average
	scores := make([]float64, p.size())
	floats.ScaleTo(weights[:len(start)], miraStart, start)
	var difference, negated []entry
	steps, bestValue := 0.0, -1.0
	for range miraEpochs {
		gains := p.gains(scores)
		for _, k := range rng.Perm(p.lists()) {
			steps++
			from, to := p.starts[k], p.starts[k+1]
			p.score(scores, weights, from, to)
			hope, fear := from, from
			for h := from + 1; h < to; h++ {
				if scores[h]+gains[h] > scores[hope]+gains[hope] {
					hope = h
				}
				if scores[h]-gains[h] > scores[fear]-gains[fear] {
					fear = h
				}
			}
			loss := gains[hope] - gains[fear] - (scores[hope] - scores[fear])
			if gains[hope] <= gains[fear] || loss <= 0 {
				continue
			}
			negated = p.appendFeatures(negated[:0], fear)
			difference = subtract(p.appendFeatures(difference[:0], hope), negated)
			squares := 0.0
			for _, e := range difference {
				squares += e.value * e.value
			}
			for _, e := range difference {
				update := min(miraLongest, loss/squares) * e.value
				weights[e.id] += update
				timed[e.id] += (steps - 1) * update
			}
		}
		floats.AddScaledTo(average, weights, -1/max(1, steps), timed)
		p.score(scores, average, 0, p.size())
		if value := p.metric.Value(p.total(scores)); value > bestValue {
			bestValue, best = value, slices.Clone(average)
		}
	}
	return best
}

func (p *problem) appendFeatures(dst []entry, h int) []entry {
	for c, column := range p.columns {
		dst = append(dst, entry{int32(c), column[h]})
	}
	if p.sparse != nil {
		dst = append(dst, p.sparse[h]...)
	}
	return dst
}
