package features

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"gecrank/edit"
	"gecrank/nbest"
)

// Named is a feature under the name that a model gives it.
type Named struct {
	Feature
	Name string
	// Given is true if the values arrive with the list, under other names.
	Given bool
	// Judge is the feature if it speaks only to an edit model, and else nil.
	Judge       EditJudge
	needsList   bool
	precomputed *precomputed
}

// Set is the open features of a model. It is safe for concurrent use.
type Set struct {
	Features    []Named
	NeedsSource bool
}

// Open builds the features that specs describe, which must have distinct names.
func Open(specs []Spec, env Environment) (*Set, error) {
	set := &Set{}
	for _, spec := range specs {
		if err := set.add(spec, env); err != nil {
			return nil, errors.Join(fmt.Errorf("feature %s: %w", spec.Name(), err), set.Close())
		}
	}
	return set, nil
}

func (s *Set) add(spec Spec, env Environment) error {
	if err := spec.Check(); err != nil {
		return err
	}
	if slices.ContainsFunc(s.Features, func(f Named) bool { return f.Name == spec.Name() }) {
		return errors.New(`two features have this name; give one a line name = "…"`)
	}
	t := types[spec.Type()]
	feature, err := t.New(spec.WithDefaults(), env)
	if err != nil {
		return err
	}
	_, given := feature.(givenColumns)
	s.Features = append(s.Features, Named{Feature: feature, Name: spec.Name(), Given: given, needsList: t.NeedsList, precomputed: new(precomputed)})
	s.NeedsSource = s.NeedsSource || !t.IgnoresSource
	return nil
}

// OfText returns the dense features that can score any text. They stay s's to close.
func (s *Set) OfText() *Set {
	others := func(f Named) bool { return f.needsList || len(f.Columns(nil)) == 0 }
	return &Set{slices.DeleteFunc(s.ofSentences(), others), s.NeedsSource}
}

// Close releases the features' resources.
func (s *Set) Close() (err error) {
	for _, f := range s.Features {
		if closer, ok := f.Feature.(io.Closer); ok {
			err = errors.Join(err, closer.Close())
		}
	}
	return err
}

// Column is one dense value of a feature.
type Column struct {
	Name    string // in full, as weights name it
	Feature string
	Given   bool
}

// System returns the name of the system whose vote in a merged list a column is.
func System(column string) (name string, isSystem bool) {
	_, given, _ := strings.Cut(column, ".")
	return strings.CutPrefix(given, nbest.SystemPrefix)
}

// Columns lists the dense columns for lists that come with the given scores.
func (s *Set) Columns(given []string) (columns []Column) {
	for _, f := range s.ofSentences() {
		for _, name := range f.Columns(given) {
			if name != "" {
				name = "." + name
			}
			columns = append(columns, Column{f.Name + name, f.Name, f.Given})
		}
	}
	return columns
}

// Table is a list with the values of its hypotheses.
type Table struct {
	List
	Columns []Column
	dense   []float64
	sparse  [][]nbest.Value
}

// Row returns the dense values of hypothesis i.
func (t *Table) Row(i int) []float64 { return t.dense[i*len(t.Columns) : (i+1)*len(t.Columns)] }

// Sparse returns the sparse values of hypothesis i.
func (t *Table) Sparse(i int) []nbest.Value {
	if t.sparse == nil {
		return nil
	}
	return t.sparse[i]
}

// Tables wraps a batch of lists from one file, ready for Compute.
func Tables(lists []*nbest.List) []*Table {
	aligner := new(edit.Aligner)
	tables := make([]*Table, len(lists))
	for i, list := range lists {
		tables[i] = &Table{List: List{List: list, aligner: aligner}}
	}
	return tables
}

// Compute fills in the values of a batch from Tables.
func (s *Set) Compute(tables []*Table) error {
	tables = slices.DeleteFunc(slices.Clone(tables), func(t *Table) bool { return len(t.Hypotheses) == 0 })
	if len(tables) == 0 {
		return nil
	}
	given := tables[0].List.Columns
	columns := s.Columns(given)
	lists, out := make([]*List, len(tables)), make([]Rows, len(tables))
	for k, t := range tables {
		t.Columns, t.dense, t.sparse = columns, make([]float64, len(t.Hypotheses)*len(columns)), nil
		lists[k] = &t.List
	}
	start := 0
	for _, f := range s.ofSentences() {
		end := start + len(f.Columns(given))
		for k, t := range tables {
			out[k] = Rows{t, start, end, f.Name}
		}
		if err := f.fill(lists, out); err != nil {
			return fmt.Errorf("feature %s: %w", f.Name, err)
		}
		start = end
	}
	// A NaN loses every comparison, and would choose the output in silence.
	for _, t := range tables {
		if at := slices.IndexFunc(t.dense, func(v float64) bool { return math.IsNaN(v - v) }); at >= 0 {
			return fmt.Errorf("%s is %v in sentence %d; a feature's values must be finite", columns[at%len(columns)].Name, t.dense[at], t.ID+1)
		}
	}
	return nil
}
