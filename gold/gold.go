// Package gold reads annotated corpora: learners' sentences with the edits that
// each annotator made.
package gold

import (
	"slices"

	"gecrank/edit"
	"gecrank/internal/files"
)

// Corpus is the content of one gold file.
type Corpus struct {
	Name      string // what messages call the file
	Sentences []Sentence
	Warnings  []error // faults that reading passed over, and edits that it left out
}

// Sentence is a tokenised source sentence and its annotations.
type Sentence struct {
	Source      []string
	Annotations []Annotation // at least one, by ascending annotator
	Line        int          // where the sentence starts in its file
}

// Annotation is one annotator's edits to a sentence, in file order. They may
// overlap or repeat.
type Annotation struct {
	Annotator int
	Edits     []Edit
}

// Edit is a gold edit. The embedded edit holds the first correction.
type Edit struct {
	edit.Edit
	Alternatives [][]string // further replacements that are equally right
	Type         string
}

// Accepts reports whether replacement is one of the edit's corrections.
func (e *Edit) Accepts(replacement []string) bool {
	if slices.Equal(e.Replacement, replacement) {
		return true
	}
	for _, alternative := range e.Alternatives {
		if slices.Equal(alternative, replacement) {
			return true
		}
	}
	return false
}

// within reports whether both ends of the span lie in a sentence of n tokens.
func (e *Edit) within(n int) bool { return min(e.Start, e.End) >= 0 && max(e.Start, e.End) <= n }

// Apply returns source as this annotator corrected it. Of edits that overlap, the
// one that starts first is made.
func (a Annotation) Apply(source []string) []string {
	edits := make([]edit.Edit, len(a.Edits))
	for i, e := range a.Edits {
		edits[i] = e.Edit
	}
	return edit.Apply(source, edits)
}

// Target returns the sentence as an annotator corrected it, which is the source
// if that annotator is absent from it.
func (s *Sentence) Target(annotator int) []string {
	for _, a := range s.Annotations {
		if a.Annotator == annotator {
			return a.Apply(s.Source)
		}
	}
	return s.Source
}

// References returns the corrected sentence of each annotator present.
func (s *Sentence) References() [][]string {
	references := make([][]string, len(s.Annotations))
	for i, a := range s.Annotations {
		references[i] = a.Apply(s.Source)
	}
	return references
}

// Sources returns the source sentences.
func (c *Corpus) Sources() [][]string {
	sources := make([][]string, len(c.Sentences))
	for i, s := range c.Sentences {
		sources[i] = s.Source
	}
	return sources
}

// Annotators returns the annotator ids that occur, in ascending order.
func (c *Corpus) Annotators() []int {
	var ids []int
	for _, s := range c.Sentences {
		for _, a := range s.Annotations {
			if at, found := slices.BinarySearch(ids, a.Annotator); !found {
				ids = slices.Insert(ids, at, a.Annotator)
			}
		}
	}
	return ids
}

// Targets returns the sentences as one annotator corrected them. An annotator who
// is absent from the whole corpus is an error, as the result would be the source.
func (c *Corpus) Targets(annotator int) ([][]string, error) {
	if ids := c.Annotators(); !slices.Contains(ids, annotator) {
		return nil, files.Errorf(c.Name, 0, "no annotator %d; choose one of %v", annotator, ids)
	}
	targets := make([][]string, len(c.Sentences))
	for i := range c.Sentences {
		targets[i] = c.Sentences[i].Target(annotator)
	}
	return targets, nil
}
