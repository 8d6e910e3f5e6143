package features

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"gecrank/edit"
	"gecrank/internal/testutil"
	"gecrank/nbest"
	"gecrank/text"
)

// costlyLength stands for a network: it reads a resource, and notes what it is asked.
type costlyLength struct{ Feature }

func (costlyLength) Fingerprint() string { return "resource" }

func TestReuseComputesOnlyWhatTheFileLacks(t *testing.T) {
	var computed []string
	Register("costly", Type{New: func(Spec, Environment) (Feature, error) {
		return costlyLength{PerHypothesis(func(list *List, i int, row []float64) {
			computed = append(computed, text.Join(list.Hypotheses[i].Tokens))
			row[0], row[1] = float64(len(list.Hypotheses[i].Tokens)), float64(len(list.Source))
		}, "hypothesis", "source")}, nil
	}})
	defer delete(types, "costly")
	set := testutil.Must(Open([]Spec{{"type": "length"}, {"type": "costly"}}, Environment{}))

	var file strings.Builder
	for id := range spotChecks {
		fmt.Fprintf(&file, "%d ||| a ||| costly.source= 1 costly.hypothesis= 1 ||| 0\n", id)
	}
	// Values that the feature would not give show where they come from.
	fmt.Fprintf(&file, "%d ||| a b ||| costly.source= 8 costly.hypothesis= 7 ||| 0\n", spotChecks)
	sources := nbest.SourcesOf("sources", slices.Repeat([][]string{{"a"}}, spotChecks+1))
	testutil.Must(0, set.Reuse(testutil.Must(nbest.NewReader(strings.NewReader(file.String()), "file", sources, nbest.Options{}))))

	computed = nil
	hypotheses := []nbest.Hypothesis{{Tokens: text.Tokens("a b c")}, {Tokens: text.Tokens("a b")}}
	tables := Tables([]*nbest.List{{Source: []string{"a"}, Hypotheses: hypotheses}, {Source: []string{"x", "y"}, Hypotheses: hypotheses[1:]}})
	testutil.Must(0, set.Compute(tables))
	got := slices.Concat(tables[0].Row(0), tables[0].Row(1), tables[1].Row(0))
	if want := []float64{3, 3, 1, 2, 7, 8, 2, 2, 2}; !slices.Equal(got, want) || !slices.Equal(computed, []string{"a b c", "a b"}) {
		t.Errorf("values %v, want %v; computed %q", got, want, computed)
	}
}

type costlyJudge struct{ costlyLength }

func (costlyJudge) EditColumns() []string { return []string{""} }

func (costlyJudge) JudgeEdits([]*List, [][]edit.Edit) ([][]float64, error) { return nil, nil }

func TestReuseRefusesSentenceValuesForAJudgeOfEdits(t *testing.T) {
	judge := costlyJudge{costlyLength{PerEdit(func(_, _ []string) float64 { return 0 })}}
	set := &Set{Features: []Named{{Feature: judge, Name: "judge", precomputed: new(precomputed)}}}
	set.AppointJudges()
	lists := testutil.Must(nbest.NewReader(strings.NewReader("0 ||| a ||| judge= 0 ||| 0\n"), "file", nil, nbest.Options{}))
	testutil.WantError(t, set.Reuse(lists), "lacks what feature judge says of each edit")
}
