package metric

import (
	"cmp"
	"slices"

	"gecrank/gold"
	"gecrank/internal/parallel"
)

// Report is the M² result of one output.
type Report struct {
	Total     Counts
	Sentences []SentenceResult
}

// SentenceResult is a sentence's match with the annotator chosen for it.
type SentenceResult struct {
	Match
	Annotation *gold.Annotation
}

// Score scores one hypothesis for each sentence, using all cores. The annotator of
// each sentence is chosen against the running total, so order matters.
func (m M2) Score(sentences []gold.Sentence, hypotheses [][]string) Report {
	matches := make([][]Match, len(sentences))
	parallel.ForWith(len(sentences), m.NewMatcher, func(matcher *Matcher, i int) {
		matches[i] = matcher.Matches(&sentences[i], hypotheses[i])
	})
	report := Report{Sentences: make([]SentenceResult, len(sentences))}
	var counts []Counts
	for i, annotators := range matches {
		counts = counts[:0]
		for _, match := range annotators {
			counts = append(counts, match.Counts)
		}
		chosen := m.Choose(report.Total, counts)
		report.Sentences[i] = SentenceResult{annotators[chosen], &sentences[i].Annotations[chosen]}
		report.Total = report.Total.Add(counts[chosen])
	}
	return report
}

// TypeRecall is how many gold edits of one type were found. There is no precision
// by type, because a wrong edit has no gold type.
type TypeRecall struct {
	Type    string  `json:"type"`
	Correct int     `json:"correct"`
	Gold    int     `json:"gold"`
	Recall  float64 `json:"recall"`
}

// ByType returns the recall of each error type, the most frequent first.
func (r Report) ByType() []TypeRecall {
	found, all := map[string]int{}, map[string]int{}
	for _, s := range r.Sentences {
		for _, e := range s.Annotation.Edits {
			all[e.Type]++
		}
		for _, g := range s.Found {
			if g >= 0 {
				found[s.Annotation.Edits[g].Type]++
			}
		}
	}
	types := make([]TypeRecall, 0, len(all))
	for name, n := range all {
		types = append(types, TypeRecall{name, found[name], n, float64(found[name]) / float64(n)})
	}
	slices.SortFunc(types, func(a, b TypeRecall) int { return cmp.Or(b.Gold-a.Gold, cmp.Compare(a.Type, b.Type)) })
	return types
}
