package lm

import "math"

// Totals sums the scores of a text.
type Totals struct {
	Sentences      int
	Tokens         int // each sentence's end counts as one
	Unknown        int
	LogProb        float64 // log10
	UnknownLogProb float64 // the unknown words' share of LogProb
}

// Sum returns the totals of one sentence, given what Scorer.Words says of it.
func Sum(words []WordScore) Totals {
	t := Totals{Sentences: 1, Tokens: len(words)}
	for _, w := range words {
		t.LogProb += float64(w.LogProb)
		if w.Unknown {
			t.Unknown++
			t.UnknownLogProb += float64(w.LogProb)
		}
	}
	return t
}

// Add returns the totals of two texts together.
func (t Totals) Add(u Totals) Totals {
	return Totals{t.Sentences + u.Sentences, t.Tokens + u.Tokens, t.Unknown + u.Unknown, t.LogProb + u.LogProb, t.UnknownLogProb + u.UnknownLogProb}
}

// Perplexity is per token, unknown words included. It is 1 for an empty text.
func (t Totals) Perplexity() float64 { return math.Pow(10, -t.LogProb/float64(max(t.Tokens, 1))) }

// KnownPerplexity leaves the unknown words out.
func (t Totals) KnownPerplexity() float64 {
	return Totals{Tokens: t.Tokens - t.Unknown, LogProb: t.LogProb - t.UnknownLogProb}.Perplexity()
}
