package synthetic

import (
	"cmp"
	"maps"
	"slices"

	"gecrank/edit"
	"gecrank/gold"
	"gecrank/text"
)

// maxBoost bounds how far known errors are made more frequent to stand in for
// unknown ones. It binds only for a corpus too small for errors to recur.
const maxBoost = 3

// kind sorts errors so that each sort can keep its own rate.
type kind int

const (
	replaced kind = iota
	misspelt
	omitted
	added
	kinds
)

// mistake is a gold edit turned round.
type mistake struct {
	before           string // the correct token before it, or ""
	correct, written []string
}

// Learn counts the errors of a corpus. Each annotator's version of a sentence
// counts as one sentence.
func Learn(sentences []gold.Sentence) *Errors {
	e := &Errors{phrases: map[string]*site{}, gaps: map[string]*site{}, words: map[string]int{}}
	var targets [][]string
	var changed [kinds]float64 // tokens, those of the errors too long to learn included
	for _, s := range sentences {
		for _, a := range s.Annotations {
			target, mistakes := correct(s.Source, a)
			targets = append(targets, target)
			for _, m := range mistakes {
				changed[m.kind()] += m.size()
				e.record(m)
			}
		}
	}
	for _, target := range targets {
		e.countUses(target)
	}
	e.setChances(changed)
	return e
}

// correct makes an annotator's edits as Annotation.Apply does, and returns the
// mistakes that they mend, less any unchanged tokens at their ends.
func correct(source []string, a gold.Annotation) (target []string, mistakes []mistake) {
	done := 0
	for _, g := range slices.SortedStableFunc(slices.Values(a.Edits), func(a, b gold.Edit) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End))
	}) {
		if g.Start < done || g.End < g.Start || g.End > len(source) {
			continue
		}
		target = append(target, source[done:g.Start]...)
		at, written := len(target), source[g.Start:g.End]
		target, done = append(target, g.Replacement...), g.End

		head, tail := commonEnds(g.Replacement, written)
		m := mistake{correct: g.Replacement[head : len(g.Replacement)-tail], written: written[head : len(written)-tail]}
		if at+head > 0 {
			m.before = target[at+head-1]
		}
		if len(m.correct)+len(m.written) > 0 {
			mistakes = append(mistakes, m)
		}
	}
	return append(target, source[done:]...), mistakes
}

// commonEnds returns the lengths of the common prefix, and of the common suffix
// of what follows it.
func commonEnds[T comparable](a, b []T) (head, tail int) {
	n := min(len(a), len(b))
	for head < n && a[head] == b[head] {
		head++
	}
	for head+tail < n && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	return head, tail
}

func (m mistake) kind() kind {
	switch {
	case len(m.correct) == 0:
		return added
	case len(m.written) == 0:
		return omitted
	case len(m.correct) == 1 && len(m.written) == 1 && isSlip(m.correct[0], m.written[0]):
		return misspelt
	}
	return replaced
}

func (m mistake) size() float64 {
	return float64(edit.Align(m.correct, m.written).Counts().Distance())
}

func (e *Errors) record(m mistake) {
	if max(len(m.correct), len(m.written)) > maxPhrase {
		return
	}
	sites, key := e.phrases, text.Join(m.correct)
	switch m.kind() {
	case added:
		sites, key = e.gaps, m.before
	case misspelt:
		e.spelling.record(m.correct[0], m.written[0])
	}
	s := sites[key]
	if s == nil {
		s = new(site)
		sites[key] = s
	}
	s.variant(m.written).count++
}

func (e *Errors) countUses(target []string) {
	use := func(s *site) {
		if s != nil {
			s.uses++
		}
	}
	use(e.gaps[""])
	for i, word := range target {
		e.words[word]++
		use(e.gaps[word])
		for n := 1; n <= min(maxPhrase, len(target)-i); n++ {
			use(e.phrases[text.Join(target[i:i+n])])
		}
	}
}

// setChances turns counts into probabilities. New text has phrases that the corpus
// lacks, so relative frequencies alone would give it too few errors. Leaving out
// each use of a site in turn tells how many. The missing misspellings and additions
// go to rare words; the other kinds are made up by boosting the known errors.
func (e *Errors) setChances(changed [kinds]float64) {
	var novel, novelSpellable float64 // uses of words that the rest of the corpus hardly knows
	for _, word := range slices.Sorted(maps.Keys(e.words)) {
		uses := float64(e.words[word]) * novelty(e.words[word]-1)
		novel += uses
		if spellable(word) {
			novelSpellable += uses
		}
	}

	var expected [kinds]float64
	e.eachVariant(func(m mistake, s *site, v *variant) {
		recurring := float64(v.count)
		unforeseen := recurring * novelty(s.uses-1)
		if m.kind() != added {
			recurring -= unforeseen
		} else if m.before != "" {
			e.newGap.variant(v.written).chance += unforeseen / novel
		}
		expected[m.kind()] += m.size() * recurring
	})
	e.eachVariant(func(m mistake, s *site, v *variant) {
		v.chance = float64(v.count) / float64(s.uses+prior)
		if k := m.kind(); k != misspelt {
			v.chance *= min(maxBoost, changed[k]/expected[k])
		}
	})
	if novelSpellable > 0 {
		e.spelling.rate = (changed[misspelt] - expected[misspelt]) / novelSpellable
	}
}

// eachVariant goes in a fixed order, because sums of floats depend on it.
func (e *Errors) eachVariant(visit func(mistake, *site, *variant)) {
	visitSite := func(s *site, before string, correct []string) {
		for i := range s.variants {
			visit(mistake{before, correct, s.variants[i].written}, s, &s.variants[i])
		}
	}
	for _, phrase := range slices.Sorted(maps.Keys(e.phrases)) {
		visitSite(e.phrases[phrase], "", text.Tokens(phrase))
	}
	for _, before := range slices.Sorted(maps.Keys(e.gaps)) {
		visitSite(e.gaps[before], before, nil)
	}
}
