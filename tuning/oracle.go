package tuning

import (
	"slices"

	"gecrank/gold"
	"gecrank/internal/parallel"
	"gecrank/metric"
)

// Oracle picks from each sentence's hypotheses so that the corpus scores best, and
// returns the picks with their exact score. Of equals it takes the earliest.
//
// It improves one sentence at a time against the corpus total until none can be
// improved. For an F-measure, a ratio of sums, such a point is the global optimum.
func Oracle(m metric.Metric, sentences []gold.Sentence, hypotheses [][][]string) (picks []int, score float64) {
	stats := make([][]metric.Stats, len(sentences))
	parallel.ForWith(len(sentences), m.NewCounter, func(counter metric.Counter, i int) {
		for _, hypothesis := range hypotheses[i] {
			stats[i] = append(stats[i], counter.AppendStats(nil, &sentences[i], hypothesis))
		}
	})
	picks = make([]int, len(sentences))
	exact := func(picks []int) float64 {
		chosen := make([]metric.Stats, len(picks))
		for i, h := range picks {
			chosen[i] = stats[i][h]
		}
		score, _ := m.Corpus(chosen)
		return score
	}
	// The best annotator of a hypothesis depends on the score being reached.
	for score = exact(picks); ; {
		next := ascend(m, stats, score)
		reached := exact(next)
		if reached <= score {
			return picks, score
		}
		picks, score = next, reached
	}
}

func ascend(m metric.Metric, stats [][]metric.Stats, level float64) []int {
	picks, total := make([]int, len(stats)), make(metric.Stats, m.Width())
	for _, hypotheses := range stats {
		total.Add(m.Collapse(hypotheses[0], level))
	}
	value, swapped := m.Value(total), slices.Clone(total)
	for improved := true; improved; {
		improved = false
		for i, hypotheses := range stats {
			for h, rows := range hypotheses {
				now, other := m.Collapse(hypotheses[picks[i]], level), m.Collapse(rows, level)
				for k := range swapped {
					swapped[k] = total[k] - now[k] + other[k]
				}
				if v := m.Value(swapped); v > value {
					picks[i], value, improved = h, v, true
					copy(total, swapped)
				}
			}
		}
	}
	return picks
}
