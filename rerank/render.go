package rerank

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"gecrank/nbest"
	"gecrank/text"
)

// Renderer appends a result to dst, in whole lines.
type Renderer func(dst []byte, r *Result) []byte

// RenderBest writes the best hypothesis.
func RenderBest(dst []byte, r *Result) []byte {
	return append(append(dst, text.Join(r.Output())...), '\n')
}

// RenderNBest writes the list in Moses format, best first, with the computed values
// appended and the model's score as the total.
func RenderNBest(dst []byte, r *Result) []byte {
	for _, i := range r.Order() {
		dst = r.AppendMoses(dst, i, r.computed(i), &r.Scores[i])
	}
	return dst
}

// RenderFeatures writes the list in Moses format in its own order, with the computed
// values appended and all else as it came.
func RenderFeatures(dst []byte, r *Result) []byte {
	for i := range r.Hypotheses {
		dst = r.AppendMoses(dst, i, r.computed(i), nil)
	}
	return dst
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

type jsonList struct {
	ID         int              `json:"id"`
	Source     *string          `json:"source,omitempty"`
	Best       string           `json:"best"`
	Edits      []jsonEdit       `json:"edits"`
	Hypotheses []jsonHypothesis `json:"hypotheses"`
}

type jsonHypothesis struct {
	Text     string             `json:"text"`
	Score    float64            `json:"score"`
	Rank     int                `json:"rank"`
	Added    bool               `json:"added,omitempty"`
	Edits    []jsonEdit         `json:"edits"`
	Given    map[string]float64 `json:"given"`
	Sparse   map[string]float64 `json:"given_sparse,omitempty"`
	Features map[string]float64 `json:"features"`
}

type jsonEdit struct {
	Start       int    `json:"start"`
	End         int    `json:"end"`
	Original    string `json:"original"`
	Replacement string `json:"replacement"`
}

// RenderJSON writes one line with the source, the best hypothesis and the whole
// list, best first. Package nbest reads it back as the decoder's list.
func RenderJSON(dst []byte, r *Result) []byte {
	list := jsonList{ID: r.ID, Best: text.Join(r.Output()), Edits: []jsonEdit{}, Hypotheses: []jsonHypothesis{}}
	if r.Source != nil {
		list.Source = new(text.Join(r.Source))
	}
	for _, i := range r.Order() {
		h := &r.Hypotheses[i]
		item := jsonHypothesis{text.Join(h.Tokens), r.Scores[i], h.Rank, h.Added, []jsonEdit{}, map[string]float64{}, byName(h.Sparse), byName(r.computed(i))}
		for k, name := range r.List.Columns {
			item.Given[name] = h.Scores[k]
		}
		if r.Source != nil {
			for _, e := range r.Edits(i) {
				item.Edits = append(item.Edits, jsonEdit{e.Start, e.End, text.Join(r.Source[e.Start:e.End]), text.Join(e.Replacement)})
			}
		}
		list.Hypotheses = append(list.Hypotheses, item)
	}
	if len(list.Hypotheses) > 0 {
		list.Edits = list.Hypotheses[0].Edits
	}
	buffer := bytes.NewBuffer(dst)
	encoder := json.NewEncoder(buffer)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(list); err != nil {
		panic(err) // only for numbers that are not finite, which Score has ruled out
	}
	return buffer.Bytes()
}

func byName(values []nbest.Value) map[string]float64 {
	named := make(map[string]float64, len(values))
	for _, v := range values {
		named[v.Name] += v.Value
	}
	return named
}
