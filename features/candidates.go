package features

import "gecrank/edit"

// Respace undoes differences from the source that only tokenisers made; see
// edit.Respace. It must come before features are computed.
func (l *List) Respace() {
	for i := range l.Hypotheses {
		h := &l.Hypotheses[i]
		if tokens, changed := edit.Respace(l.Source, h.Tokens, l.Alignment(i)); changed {
			h.Tokens, l.alignments[i], l.edits = tokens, nil, nil
		}
	}
}

// Add appends a candidate as nbest.List.Add does. It must come before features are
// computed.
func (l *List) Add(tokens []string) {
	l.List.Add(tokens)
	if l.alignments != nil && len(l.alignments) < len(l.Hypotheses) {
		l.alignments, l.edits = append(l.alignments, nil), nil
	}
}
