package quest

import (
	"testing"

	"gecrank/gold"
	"gecrank/metric"
	"gecrank/nbest"
)

// labeller gives a hypothesis' true quality.
type labeller func(s *gold.Sentence, hypothesis []string) float64

func hter(s *gold.Sentence, hypothesis []string) float64 {
	return metric.HTER(hypothesis, s.References())
}

func sentenceM2() labeller {
	m2 := metric.DefaultM2()
	matcher := m2.NewMatcher()
	return func(s *gold.Sentence, hypothesis []string) float64 {
		return m2.SentenceF(matcher.AppendCounts(nil, s, hypothesis))
	}
}

// decoded is a gold corpus with an N-best list for each sentence.
type decoded struct {
	sentences []gold.Sentence
	lists     []*nbest.List
}

func load(t testing.TB, goldPath, nbestPath string) decoded {
	t.Helper()
	corpus, err := gold.Load(goldPath)
	if err != nil {
		t.Fatal(err)
	}
	lists, err := nbest.Load(nbestPath, nbest.SourcesOf(corpus.Name, corpus.Sources()), nbest.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return decoded{corpus.Sentences, lists}
}

func (d decoded) pairs(from, to int) (pairs []Pair) {
	for _, s := range d.sentences[from:to] {
		pairs = append(pairs, Pair{s.Source, s.Target(0)})
	}
	return pairs
}

func (d decoded) examples(from, to, depth int, label labeller) (examples []Example) {
	for i := from; i < to; i++ {
		s, hypotheses := &d.sentences[i], d.lists[i].Hypotheses
		for _, h := range hypotheses[:min(depth, len(hypotheses))] {
			examples = append(examples, Example{s.Source, h.Tokens, label(s, h.Tokens)})
		}
	}
	return examples
}

// train takes the first half as parallel text and the last twentieth for validation.
func (d decoded) train(t testing.TB, depth int, label labeller) *Model {
	t.Helper()
	n := len(d.sentences)
	m, err := Train(d.pairs(0, n/2), d.examples(n/2, n-n/20, depth, label), d.examples(n-n/20, n, depth, label), 1)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func evaluate(m *Model, examples []Example) (pearson, rmse float64) {
	var labels, estimates []float64
	for _, e := range examples {
		labels, estimates = append(labels, e.Label), append(estimates, m.Score(e.Source, e.Hypothesis))
	}
	pearson, _ = metric.Pearson(estimates, labels)
	return pearson, metric.RMSE(estimates, labels)
}
