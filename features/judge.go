package features

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gecrank/edit"
	"gecrank/internal/seen"
	"gecrank/nbest"
)

// EditJudge is a costly feature that can judge single edits for far less than it scores
// sentences. In a model with an edit model it does only that, and has no columns of its own.
type EditJudge interface {
	// EditColumns names the values of an edit. With none, the feature is no judge.
	EditColumns() []string

	// JudgeEdits returns for each list the values of its edits, one edit after another.
	JudgeEdits(lists []*List, edits [][]edit.Edit) ([][]float64, error)
}

// AppointJudges makes each EditJudge give up its columns. Call it before any other use.
func (s *Set) AppointJudges() {
	for i, f := range s.Features {
		if judge, ok := f.Feature.(EditJudge); ok && len(judge.EditColumns()) > 0 {
			s.Features[i].Judge = judge
		}
	}
}

// HasJudges reports whether AppointJudges found any.
func (s *Set) HasJudges() bool { return len(s.ofSentences()) < len(s.Features) }

func (s *Set) ofSentences() []Named {
	return slices.DeleteFunc(slices.Clone(s.Features), func(f Named) bool { return f.Judge != nil })
}

// EditValueName is the name under which a list carries one of a judge's values for an edit,
// such as lm_gain(1,2,likes).
func (f Named) EditValueName(e edit.Edit, column string) string {
	return fmt.Sprintf("%s_%s(%d,%d,%s)", f.Name, column, e.Start, e.End, strings.Join(e.Replacement, "·"))
}

// AskJudge is JudgeEdits, but for the lists whose values Reuse has read.
func (f Named) AskJudge(lists []*List, edits [][]edit.Edit) ([][]float64, error) {
	reused, asked := make([][]float64, len(lists)), slices.Clone(edits)
	for k, list := range lists {
		if reused[k] = f.reusedJudgements(list, edits[k]); reused[k] != nil && list.ID >= spotChecks {
			asked[k] = nil
		}
	}
	values, err := f.Judge.JudgeEdits(lists, asked)
	if err != nil {
		return nil, err
	}
	for k, list := range lists {
		switch {
		case asked[k] == nil:
			values[k] = reused[k]
		case reused[k] != nil && !slices.EqualFunc(reused[k], values[k], nearlyEqual):
			return nil, fmt.Errorf("the values given for the edits of sentence %d are not its own; compute the features again with the same resources, in the same order", list.ID+1)
		}
		if slices.ContainsFunc(values[k], func(v float64) bool { return math.IsNaN(v - v) }) {
			return nil, fmt.Errorf("an edit of sentence %d has a value that is not finite", list.ID+1)
		}
	}
	return values, nil
}

func judgementKey(source []string, name string) [2]uint64 {
	return [2]uint64{seen.Hash(source), seen.Hash([]string{name})}
}

// reusedJudgements is nil unless every value is known.
func (f Named) reusedJudgements(list *List, edits []edit.Edit) (values []float64) {
	if f.precomputed == nil || f.precomputed.rows == nil {
		return nil
	}
	for _, e := range edits {
		for _, column := range f.Judge.EditColumns() {
			at, known := f.precomputed.rows[judgementKey(list.Source, f.EditValueName(e, column))]
			if !known {
				return nil
			}
			values = append(values, f.precomputed.values[at])
		}
	}
	return values
}

// keepJudgements takes a judge's values from a list, and reports whether there were any.
func (f Named) keepJudgements(list *nbest.List) (found bool) {
	for _, h := range list.Hypotheses {
		for _, v := range h.Sparse {
			if strings.HasPrefix(v.Name, f.Name+"_") {
				f.precomputed.put(judgementKey(list.Source, v.Name), v.Value)
				found = true
			}
		}
	}
	return found
}
