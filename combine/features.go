package combine

import (
	"gecrank/features"
	"gecrank/metric"
)

// The types of this package's features.
const (
	// ConsensusType gives the summed support of a hypothesis' edits, their number, and
	// the F0.5 that it can expect if each other hypothesis is right as often as the
	// posterior says (minimum Bayes risk).
	ConsensusType = "consensus"

	// ConfidenceType gives the expected numbers of right and of wrong edits. A model
	// that has it gets an edit model when it is tuned.
	ConfidenceType = "confidence"
)

func init() {
	features.Register(ConsensusType, features.Type{NeedsList: true, New: func(features.Spec, features.Environment) (features.Feature, error) {
		return features.PerHypothesis(consensus, "support", "edits", "mbr"), nil
	}})
	features.Register(ConfidenceType, features.Type{NeedsList: true, Keys: map[string]any{"language": "english", "context": true, "from_vote": true},
		New: func(features.Spec, features.Environment) (features.Feature, error) {
			return features.PerHypothesis(confidence, "right", "wrong"), nil
		}})
}

func consensus(list *features.List, i int, row []float64) {
	// Hypotheses further down have next to no mass, and would make this quadratic.
	const references = 100
	p := PoolOf(list)
	made := p.EditsOf(i)
	var shared [references]int
	for _, e := range made {
		row[0] += p.Edits[e].Support
		for _, r := range p.Edits[e].Proposers {
			if r >= references {
				break
			}
			shared[r]++
		}
	}
	row[1] = float64(len(made))
	for r, mass := range p.posterior[:min(references, len(p.posterior))] {
		row[2] += mass * metric.Counts{Correct: shared[r], Proposed: len(made), Gold: p.proposed[r]}.F(metric.DefaultM2().Beta)
	}
}

func confidence(list *features.List, i int, row []float64) {
	p := PoolOf(list)
	for _, e := range p.EditsOf(i) {
		row[0], row[1] = row[0]+p.Edits[e].Confidence, row[1]+1-p.Edits[e].Confidence
	}
}
