package rerank

import (
	"slices"
	"strings"

	"gecrank/nbest"
	"gecrank/text"
)

// Renderer appends a result to dst, in whole lines.
type Renderer func(dst []byte, r *Result) ([]byte, error)

// RenderBest writes the best hypothesis.
func RenderBest(dst []byte, r *Result) ([]byte, error) {
	return append(append(dst, text.Join(r.Output())...), '\n'), nil
}

// RenderNBest writes the list in Moses format, best first, with the computed values
// appended and the model's score as the total.
func RenderNBest(dst []byte, r *Result) ([]byte, error) {
	if len(r.Hypotheses) == 0 {
		return r.AppendPassedThrough(dst), nil
	}
	for _, i := range r.Order() {
		dst = r.AppendMoses(dst, i, r.computed(i), &r.Scores[i])
	}
	return dst, nil
}

// RenderFeatures writes the list in Moses format in its own order, with the computed
// values appended and all else as it came.
func RenderFeatures(dst []byte, r *Result) ([]byte, error) {
	if len(r.Hypotheses) == 0 {
		return r.AppendPassedThrough(dst), nil
	}
	for i := range r.Hypotheses {
		dst = r.AppendMoses(dst, i, r.computed(i), nil)
	}
	return dst, nil
}

// computed returns the values of a hypothesis that did not come with the list.
func (r *Result) computed(i int) (values []nbest.Value) {
	var givers []string
	for k, value := range r.Row(i) {
		if column := r.Columns[k]; column.Given {
			givers = append(givers, column.Feature)
		} else {
			values = append(values, nbest.Value{Name: column.Name, Value: value})
		}
	}
	dense := len(values)
	for _, v := range r.Sparse(i) {
		if feature, _, _ := strings.Cut(v.Name, "_"); slices.Contains(givers, feature) {
			continue
		}
		if at := slices.IndexFunc(values[dense:], func(w nbest.Value) bool { return w.Name == v.Name }); at >= 0 {
			values[dense+at].Value += v.Value
		} else {
			values = append(values, v)
		}
	}
	return values
}

func byName(values []nbest.Value) map[string]float64 {
	named := make(map[string]float64, len(values))
	for _, v := range values {
		named[v.Name] += v.Value
	}
	return named
}
