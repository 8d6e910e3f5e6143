// Package gold reads annotated corpora: learners' sentences with the edits that
// each annotator made.
package gold

import (
	"slices"

	"gecrank/edit"
)

// Corpus is the content of one gold file.
type Corpus struct {
	Name      string // what messages call the file
	Sentences []Sentence
	Warnings  []error // faults that the official scorer passes over in silence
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
