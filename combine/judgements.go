package combine

import (
	"fmt"
	"math"
	"slices"

	"gecrank/edit"
	"gecrank/features"
	"gecrank/nbest"
)

// AskJudges has the features that judge edits give their values for a batch of pools.
func (w *Witness) AskJudges(pools []*Pool) error {
	if !w.set.HasJudges() {
		return nil
	}
	lists, edits := make([]*features.List, len(pools)), make([][]edit.Edit, len(pools))
	for k, p := range pools {
		lists[k], p.judgements = p.list, map[string][]float64{}
		for _, e := range p.Edits {
			edits[k] = append(edits[k], e.Edit)
		}
	}
	for _, f := range w.set.Features {
		if f.Judge == nil {
			continue
		}
		values, err := f.AskJudge(lists, edits)
		if err != nil {
			return fmt.Errorf("feature %s: %w", f.Name, err)
		}
		for k, p := range pools {
			p.judgements[f.Name] = values[k]
		}
	}
	return nil
}

// eachJudgement visits every judge's values for an edit, which are NaN if it was not asked.
func (w *Witness) eachJudgement(p *Pool, index int, visit func(f features.Named, column string, value float64)) {
	for _, f := range w.set.Features {
		if f.Judge == nil {
			continue
		}
		columns := f.Judge.EditColumns()
		for c, column := range columns {
			value := math.NaN()
			if values, asked := p.judgements[f.Name]; asked {
				value = values[index*len(columns)+c]
			}
			visit(f, column, value)
		}
	}
}

// Judgements returns what the judges, who must have been asked, said of hypothesis i's edits.
func (w *Witness) Judgements(p *Pool, i int) (values []nbest.Value) {
	for _, index := range p.EditsOf(i) {
		w.eachJudgement(p, index, func(f features.Named, column string, value float64) {
			// A hypothesis may make one insertion twice.
			if v := (nbest.Value{Name: f.EditValueName(p.Edits[index].Edit, column), Value: value}); !slices.Contains(values, v) {
				values = append(values, v)
			}
		})
	}
	return values
}
