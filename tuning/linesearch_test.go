package tuning

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"gecrank/gold"
	"gecrank/internal/testutil"
	"gecrank/metric"
	"gecrank/rerank"
)

// Small whole numbers make parallel, equal and concurrent lines common.
func TestLineSearchAgreesWithBruteForce(t *testing.T) {
	testutil.Check(t, func(t *rapid.T) {
		p := &problem{metric: metric.DefaultM2(), width: 3, starts: []int{0}, constant: metric.Stats{1, 2, 3}}
		var scores, slopes []float64
		for range rapid.IntRange(1, 6).Draw(t, "lists") {
			goldEdits := rapid.Int32Range(0, 3).Draw(t, "gold")
			for range rapid.IntRange(1, 6).Draw(t, "hypotheses") {
				correct := rapid.Int32Range(0, goldEdits).Draw(t, "correct")
				p.stats = append(p.stats, correct, correct+rapid.Int32Range(0, 2).Draw(t, "wrong"), goldEdits)
				scores = append(scores, 0.1*float64(rapid.IntRange(-4, 4).Draw(t, "score")))
				slopes = append(slopes, 0.3*float64(rapid.IntRange(-3, 3).Draw(t, "slope")))
			}
			p.starts = append(p.starts, len(scores))
		}
		valueAt := func(x float64) float64 {
			return p.metric.Value(p.total(floats.AddScaledTo(make([]float64, len(scores)), scores, x, slopes)))
		}
		// Every outcome holds just beside some crossing of two lines.
		want := valueAt(1e3)
		for a := range scores {
			for b := range scores {
				if slopes[a] > slopes[b] {
					x := (scores[b] - scores[a]) / (slopes[a] - slopes[b])
					want = max(want, valueAt(x-1e-4), valueAt(x+1e-4))
				}
			}
		}
		step, value := (&lineSearcher{problem: p}).search(scores, slopes)
		// With no change of statistics the step is 0, where a tie may fall either way.
		if value != want || valueAt(step+1e-7) != want {
			t.Fatalf("step %v promises %v and gives %v; the best is %v", step, value, valueAt(step), want)
		}
	})
}

func TestChangesSortNumerically(t *testing.T) {
	l, rng := &lineSearcher{}, rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		l.changes = append(l.changes, change{at: float64(float32(rng.NormFloat64() * math.Exp(10*rng.NormFloat64())))})
	}
	l.sortChanges()
	var positions []float64
	for _, key := range l.order {
		positions = append(positions, l.changes[uint32(key)].at)
	}
	if len(positions) != len(l.changes) || !slices.IsSorted(positions) {
		t.Error("not sorted")
	}
}

func TestOracleAgreesWithBruteForce(t *testing.T) {
	m := metric.DefaultM2()
	testutil.Check(t, func(t *rapid.T) {
		const sentences, depth = 3, 3
		draw := func(n int) [][]string { return rapid.SliceOfN(testutil.Sentence(4), n, n).Draw(t, "sentences") }
		corpus := gold.FromParallel("test", draw(sentences), draw(sentences))
		hypotheses := [][][]string{draw(depth), draw(depth), draw(depth)}
		var scores []float64
		for n := range depth * depth * depth {
			output := [][]string{hypotheses[0][n%depth], hypotheses[1][n/depth%depth], hypotheses[2][n/depth/depth]}
			scores = append(scores, m.Score(corpus.Sentences, output).Total.F(m.Beta))
		}
		// Without gold edits F is 1 for no proposal at all and 0 otherwise, with no slope.
		if _, got := Oracle(m, corpus.Sentences, hypotheses); got != scores[rerank.Argmax(scores)] && gold.ErrorRate(corpus.Sentences) > 0 {
			t.Fatalf("%v, want %v", got, slices.Max(scores))
		}
	})
}
