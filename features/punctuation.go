package features

import "gecrank/text"

// newPunctuation counts the punctuation marks inserted, deleted or exchanged.
func newPunctuation(Spec, Environment) (Feature, error) {
	marks := func(tokens []string) (n float64) {
		for _, token := range tokens {
			n += indicator(text.IsPunctuation(token))
		}
		return n
	}
	return PerEdit(func(original, replacement []string) float64 { return max(marks(original), marks(replacement)) }), nil
}
