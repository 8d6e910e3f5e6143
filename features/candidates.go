package features

import "gecrank/edit"

// The methods that change a list must come before features are computed.

// Respace undoes differences from the source that only tokenisers made; see
// edit.Respace.
func (l *List) Respace() {
	for i := range l.Hypotheses {
		if tokens, changed := edit.Respace(l.Source, l.Hypotheses[i].Tokens, l.Alignment(i)); changed {
			l.Replace(i, tokens)
		}
	}
}

// Replace gives hypothesis i other tokens.
func (l *List) Replace(i int, tokens []string) {
	if l.Hypotheses[i].Tokens, l.edits = tokens, nil; l.alignments != nil {
		l.alignments[i] = nil
	}
}

// Add appends a candidate as nbest.List.Add does.
func (l *List) Add(tokens []string) {
	l.List.Add(tokens)
	if l.alignments != nil && len(l.alignments) < len(l.Hypotheses) {
		l.alignments, l.edits = append(l.alignments, nil), nil
	}
}
