package features

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"gonum.org/v1/gonum/floats/scalar"

	"gecrank/internal/files"
	"gecrank/internal/seen"
	"gecrank/nbest"
)

// Lists whose values are computed again, to see that they are the feature's own. One would
// do for most mistakes; more catch a model that differs only in its rarer words.
const spotChecks = 16

// precomputed holds one feature's values for texts that an earlier run has scored.
type precomputed struct {
	rows   map[[2]uint64]int // by source and hypothesis, or a judge's value's name; where in values
	values []float64
}

func textKey(list *nbest.List, i int) [2]uint64 {
	return [2]uint64{seen.Hash(list.Source), seen.Hash(list.Hypotheses[i].Tokens)}
}

// costly reports whether a feature's values are worth keeping, and depend on the texts alone.
func (f Named) costly() bool {
	_, readsResource := f.Feature.(Fingerprinter)
	return readsResource && !f.needsList && len(f.Columns(nil)) > 0
}

// Reuse reads lists to which an earlier run has appended its features, as the command
// "features" does. Features that read a resource then compute only the texts that those
// lists lack. It must not be called while the set is computing.
func (s *Set) Reuse(lists *nbest.Reader) error {
	var takers []Named
	var places [][]int // of each taker's columns among the lists'
	judged := map[string]bool{}
	for read := 0; ; {
		list, err := lists.Next()
		if errors.Is(err, io.EOF) {
			return s.checkReused(lists.Name(), takers, judged)
		}
		if err != nil {
			return err
		}
		if len(list.Hypotheses) == 0 {
			continue
		}
		if read++; read == 1 {
			takers, places = s.takers(list.Columns)
		}
		for _, f := range s.Features {
			if f.Judge != nil && f.keepJudgements(list) {
				judged[f.Name] = true
			}
		}
		for k, f := range takers {
			if read <= spotChecks {
				if err := f.spotCheck(list, places[k]); err != nil {
					return &files.Error{Name: lists.Name(), Err: err}
				}
			}
			f.precomputed.add(list, places[k])
		}
	}
}

func (s *Set) checkReused(name string, takers []Named, judged map[string]bool) error {
	const remedy = "write it with gecrank features, and give both commands the same --config, --lm, --osm and --qe"
	for _, f := range s.Features {
		if f.Judge != nil && !judged[f.Name] {
			return files.Errorf(name, 0, "lacks what feature %s says of each edit, which needs a configuration with an edit model, such as combine; %s", f.Name, remedy)
		}
	}
	if len(takers)+len(judged) == 0 {
		return files.Errorf(name, 0, "has the values of none of the language models or estimators that score this model's sentences; %s", remedy)
	}
	return nil
}

// takers returns the costly features that have all their columns among the given ones.
func (s *Set) takers(given []string) (takers []Named, places [][]int) {
	for _, f := range s.ofSentences() {
		var at []int
		for _, column := range f.alone().Columns(nil) {
			at = append(at, slices.Index(given, column.Name))
		}
		if f.costly() && !slices.Contains(at, -1) {
			takers, places = append(takers, f), append(places, at)
		}
	}
	return takers, places
}

// alone is a set of this feature only, which computes every value afresh.
func (f Named) alone() *Set {
	f.precomputed = nil
	return &Set{Features: []Named{f}}
}

func (f Named) spotCheck(list *nbest.List, places []int) error {
	tables := Tables([]*nbest.List{list})
	if err := f.alone().Compute(tables); err != nil {
		return err
	}
	t := tables[0]
	if t.sparse != nil {
		return fmt.Errorf("feature %s has sparse values, which cannot be reused; leave it out of the run that writes this file", f.Name)
	}
	for i := range list.Hypotheses {
		for c, at := range places {
			if given, own := list.Hypotheses[i].Scores[at], t.Row(i)[c]; !nearlyEqual(given, own) {
				return fmt.Errorf("%s is %.6g in sentence %d, but the model's feature gives %.6g; compute the features again with the same resources, in the same order",
					t.Columns[c].Name, given, list.ID+1, own)
			}
		}
	}
	return nil
}

// nearlyEqual allows for neural values, which vary a little with the batch and the processor.
func nearlyEqual(a, b float64) bool { return scalar.EqualWithinAbsOrRel(a, b, 1e-3, 1e-4) }

func (p *precomputed) put(key [2]uint64, values ...float64) {
	if p.rows == nil {
		p.rows = map[[2]uint64]int{}
	}
	p.rows[key], p.values = len(p.values), append(p.values, values...)
}

func (p *precomputed) add(list *nbest.List, places []int) {
	row := make([]float64, len(places))
	for i := range list.Hypotheses {
		for c, at := range places {
			row[c] = list.Hypotheses[i].Scores[at]
		}
		p.put(textKey(list, i), row...)
	}
}

// fill is Compute, but for the texts whose values are known.
func (f Named) fill(lists []*List, out []Rows) error {
	p := f.precomputed
	if p == nil || p.rows == nil {
		return f.Compute(lists, out)
	}
	var unknown []*nbest.List
	var waiting [][]float64 // their rows in out
	for k, list := range lists {
		rest := &nbest.List{ID: list.ID, Source: list.Source}
		for i, h := range list.Hypotheses {
			if at, known := p.rows[textKey(list.List, i)]; known {
				copy(out[k].Row(i), p.values[at:])
			} else {
				rest.Hypotheses, waiting = append(rest.Hypotheses, nbest.Hypothesis{Tokens: h.Tokens}), append(waiting, out[k].Row(i))
			}
		}
		unknown = append(unknown, rest)
	}
	tables := Tables(unknown)
	if err := f.alone().Compute(tables); err != nil {
		return err
	}
	for _, t := range tables {
		for i := range t.Hypotheses {
			copy(waiting[0], t.Row(i))
			waiting = waiting[1:]
		}
	}
	return nil
}
