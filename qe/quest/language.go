package quest

import (
	"io"
	"strings"

	"gecrank/lm"
	"gecrank/lm/estimate"
	"gecrank/text"
)

// order is the length of the longest n-grams, in the language models and in the
// frequency features.
const order = 3

// scorers serve one goroutine at a time.
type scorers struct{ source, target *lm.Scorer }

// estimateARPA returns the language model of the sentences as an ARPA file. Its
// warnings, which say that a text is small, are of no use to a baseline.
func estimateARPA(sentences [][]string) (string, error) {
	estimator, err := estimate.New(estimate.Options{Order: order, SkipSymbols: true})
	if err != nil {
		return "", err
	}
	defer estimator.Close()
	err = estimator.AddLines("the parallel text", func() (string, error) {
		if len(sentences) == 0 {
			return "", io.EOF
		}
		line := text.Join(sentences[0])
		sentences = sentences[1:]
		return line, nil
	})
	if err != nil {
		return "", err
	}
	var arpa strings.Builder
	_, err = estimator.WriteARPA(&arpa)
	return arpa.String(), err
}

func logProb(s *lm.Scorer, tokens []string) float64 {
	score, _ := s.Sentence(tokens) // fails only for a damaged binary, and these models are ARPA text
	return score.LogProb
}
