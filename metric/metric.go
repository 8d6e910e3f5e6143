package metric

import (
	"gecrank/gold"
	"gecrank/internal/parallel"
)

// Stats are rows of a metric's sufficient statistics, laid end to end.
type Stats []int32

// Add adds one row to another.
func (s Stats) Add(row Stats) {
	for i, n := range row {
		s[i] += n
	}
}

// Metric is a corpus score that is computed from statistics of sentences. A
// hypothesis has several rows of them where the metric treats each annotator apart.
// Scores run from 0 to 1.
type Metric interface {
	// Name labels a score, as in "F0.5".
	Name() string
	// Signature names the metric and every setting that affects it.
	Signature() string
	// Width is the length of one row.
	Width() int
	// NewCounter returns a Counter for one goroutine.
	NewCounter() Counter
	// Value is the score of a sum of rows.
	Value(sum Stats) float64
	// Corpus returns the exact score of one hypothesis per sentence, and for each
	// sentence a single row to resample.
	Corpus(sentences []Stats) (score float64, frozen []Stats)
	// Collapse reduces a hypothesis' rows to one without regard to other sentences,
	// for a corpus that scores about level. Optimisers need that independence.
	Collapse(rows Stats, level float64) Stats
}

// Counter computes statistics. It is not safe for concurrent use.
type Counter interface {
	AppendStats(dst Stats, sentence *gold.Sentence, hypothesis []string) Stats
}

// Count returns the statistics of one hypothesis per sentence, using all cores.
func Count(m Metric, sentences []gold.Sentence, hypotheses [][]string) []Stats {
	stats := make([]Stats, len(sentences))
	parallel.ForWith(len(sentences), m.NewCounter, func(c Counter, i int) {
		stats[i] = c.AppendStats(nil, &sentences[i], hypotheses[i])
	})
	return stats
}

// Sum adds up single rows.
func Sum(m Metric, rows []Stats) Stats {
	sum := make(Stats, m.Width())
	for _, row := range rows {
		sum.Add(row)
	}
	return sum
}
