package metric

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gecrank/edit"
	"gecrank/gold"
)

// M2 holds the settings of the MaxMatch metric (Dahlmeier and Ng 2012).
type M2 struct {
	Beta                 float64 // weight of recall
	MaxUnchanged         int     // unchanged tokens that one edit may span
	IgnoreSpacingAndCase bool    // drop proposed edits that change nothing else
}

// DefaultM2 returns the settings of the CoNLL-2014 shared task.
func DefaultM2() M2 { return M2{Beta: 0.5, MaxUnchanged: 2} }

// Check reports settings that are out of range.
func (m M2) Check() error {
	// The search in a large lattice costs time in proportion to this setting.
	const mostUnchanged = 100
	if !(m.Beta > 0) || math.IsInf(m.Beta*m.Beta, 0) {
		return errors.New("beta must be a number above 0")
	}
	if m.MaxUnchanged < 0 || m.MaxUnchanged > mostUnchanged {
		return fmt.Errorf("the number of unchanged words must be from 0 to %d", mostUnchanged)
	}
	return nil
}

// Signature names the metric and every setting that affects it.
func (m M2) Signature() string {
	compared := "exact"
	if m.IgnoreSpacingAndCase {
		compared = "ignored"
	}
	return fmt.Sprintf("m2|beta:%g|unchanged:%d|case:%s", m.Beta, m.MaxUnchanged, compared)
}

// Choose returns which annotator's counts the official scorer adds to the total of
// the sentences before: the one that gives the best running F, then the most
// correct edits, then the smallest denominator, then the first.
func (m M2) Choose(total Counts, annotators []Counts) int {
	chosen, best := 0, total.Add(annotators[0])
	for i := 1; i < len(annotators); i++ {
		c := total.Add(annotators[i])
		f, bestF := c.F(m.Beta), best.F(m.Beta)
		if f > bestF || f == bestF && (c.Correct > best.Correct || c.Correct == best.Correct && c.size(m.Beta) < best.size(m.Beta)) {
			chosen, best = i, c
		}
	}
	return chosen
}

// SentenceF scores a sentence as a corpus of one, under its best annotator. Such
// scores suit quality estimation; their mean is not the corpus score.
func (m M2) SentenceF(annotators []Counts) float64 {
	return annotators[m.Choose(Counts{}, annotators)].F(m.Beta)
}

// Match is how a hypothesis fares against one annotator.
type Match struct {
	Counts
	Edits []edit.Edit // as proposed; they may span unchanged tokens
	Found []int       // for each proposed edit, the index of its gold edit, or -1
}

// Matcher finds the edits of hypotheses, reusing its memory. It is not safe for
// concurrent use.
type Matcher struct {
	settings    M2
	grid        grid
	lattice     lattice
	large       largeSearch
	maxVertices int
	fits        bool // whether the lattice was built for the present hypothesis
	edits       []edit.Edit
	found       []int
}

// NewMatcher returns a Matcher with these settings.
func (m M2) NewMatcher() *Matcher { return &Matcher{settings: m, maxVertices: MaxLatticeVertices} }

// AppendCounts appends the hypothesis' counts against each annotator to dst.
func (m *Matcher) AppendCounts(dst []Counts, sentence *gold.Sentence, hypothesis []string) []Counts {
	m.each(sentence, hypothesis, func(match Match) { dst = append(dst, match.Counts) })
	return dst
}

// Matches returns the hypothesis' edits and counts against each annotator.
func (m *Matcher) Matches(sentence *gold.Sentence, hypothesis []string) []Match {
	matches := make([]Match, 0, len(sentence.Annotations))
	m.each(sentence, hypothesis, func(match Match) {
		matches = append(matches, Match{match.Counts, slices.Clone(match.Edits), slices.Clone(match.Found)})
	})
	return matches
}

// each visits the annotators' matches, whose slices last only for the visit.
func (m *Matcher) each(sentence *gold.Sentence, hypothesis []string, visit func(Match)) {
	unchanged := slices.Equal(sentence.Source, hypothesis)
	if !unchanged {
		m.grid.build(sentence.Source, hypothesis)
		m.fits = m.grid.vertices <= m.maxVertices && m.lattice.build(&m.grid, m.settings.MaxUnchanged)
	}
	for _, annotation := range sentence.Annotations {
		switch {
		case unchanged:
			m.edits = m.edits[:0]
		case m.fits:
			m.edits = m.lattice.shortestPath(m.edits[:0], annotation.Edits)
		default:
			m.edits = m.large.shortestPath(m.edits[:0], &m.grid, annotation.Edits, m.settings.MaxUnchanged)
		}
		if m.settings.IgnoreSpacingAndCase {
			m.edits = slices.DeleteFunc(m.edits, func(e edit.Edit) bool {
				return edit.Squeeze(sentence.Source[e.Start:e.End]) == edit.Squeeze(e.Replacement)
			})
		}
		visit(m.count(annotation.Edits))
	}
}

// count pairs proposed with gold edits, never going back in the gold list, as the
// official scorer does. That scorer goes on after a match, and so counts an edit
// twice if the gold file lists it twice; this is the one departure from it.
func (m *Matcher) count(goldEdits []gold.Edit) Match {
	counts := Counts{Proposed: len(m.edits), Gold: len(goldEdits)}
	m.found = m.found[:0]
	next := 0
	for _, e := range m.edits {
		found := -1
		for g := next; g < len(goldEdits); g++ {
			if want := &goldEdits[g]; want.Start == e.Start && want.End == e.End && want.Accepts(e.Replacement) {
				found, next = g, g+1
				counts.Correct++
				break
			}
		}
		m.found = append(m.found, found)
	}
	return Match{counts, m.edits, m.found}
}

// AllRight reports whether a hypothesis makes edits, and one annotator made them all.
func (m *Matcher) AllRight(sentence *gold.Sentence, hypothesis []string) bool {
	var few [4]Counts
	return slices.ContainsFunc(m.AppendCounts(few[:0], sentence, hypothesis), func(c Counts) bool { return c.Correct > 0 && c.Correct == c.Proposed })
}
