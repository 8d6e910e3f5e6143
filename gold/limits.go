package gold

import (
	"gecrank/internal/files"
	"gecrank/text"
)

// MaxAnnotators is the most annotators of one sentence that ReadM2 accepts.
const MaxAnnotators = 1000

// MaxEdits is the most edits by one annotator to one sentence that the readers accept: one
// for each token and each gap of the longest sentence.
const MaxEdits = 2*text.MaxTokens + 1

// withinLimits returns the corpus, unless an annotation is so large that matching it or
// aligning its result would stall a run.
func (c *Corpus) withinLimits() (*Corpus, error) {
	for _, s := range c.Sentences {
		for _, a := range s.Annotations {
			tokens := 0
			for _, e := range a.Edits {
				tokens += len(e.Replacement)
			}
			if len(a.Edits) > MaxEdits || tokens > text.MaxTokens {
				return nil, files.Errorf(c.Name, s.Line, "annotator %d has %d edits with %d tokens for one sentence, and the limits are %d and %d; check that each sentence is followed by its own edits",
					a.Annotator, len(a.Edits), tokens, MaxEdits, text.MaxTokens)
			}
		}
	}
	return c, nil
}
