// Package metric scores corrections against gold annotations. Each metric counts
// once per sentence, and everything built on it (corpus scores, tuning, oracles,
// resampling) is arithmetic on those counts.
package metric

// Counts are the numbers of correct, proposed and gold edits.
type Counts struct {
	Correct  int `json:"correct"`
	Proposed int `json:"proposed"`
	Gold     int `json:"gold"`
}

// Add returns the sum of two counts.
func (c Counts) Add(d Counts) Counts {
	return Counts{c.Correct + d.Correct, c.Proposed + d.Proposed, c.Gold + d.Gold}
}

// Precision is the share of proposed edits that are correct, and 1 if there are none.
func (c Counts) Precision() float64 { return ratio(float64(c.Correct), float64(c.Proposed)) }

// Recall is the share of gold edits that were proposed, and 1 if there are none.
func (c Counts) Recall() float64 { return ratio(float64(c.Correct), float64(c.Gold)) }

// F is the F-measure, from 0 to 1, in which recall counts beta times as much as
// precision. It is 1 when nothing was to be done and nothing was proposed.
func (c Counts) F(beta float64) float64 {
	return ratio((1+float64(beta*beta))*float64(c.Correct), c.size(beta))
}

// size is the F-measure's denominator. The conversions forbid fused multiply-adds,
// which would break ties between annotators differently on some processors.
func (c Counts) size(beta float64) float64 {
	return float64(float64(beta*beta)*float64(c.Gold)) + float64(c.Proposed)
}

// Gain is the sentence's share in raising a corpus F-measure above f. It is linear
// in the counts, and the gains of a corpus sum to zero exactly when its F is f, so
// choosing the best gain in each sentence is a step towards the best corpus F.
func (c Counts) Gain(beta, f float64) float64 {
	return (1+beta*beta)*float64(c.Correct) - f*c.size(beta)
}

func ratio(a, b float64) float64 {
	if b == 0 {
		return 1
	}
	return a / b
}
