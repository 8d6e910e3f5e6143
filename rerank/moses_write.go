package rerank

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"gecrank/nbest"
)

// decoderPart splits off the name of the decoder feature, and the separator after it.
func (m *Model) decoderPart(name, separator string) (rest string, isDecoders bool) {
	for _, spec := range m.ofType("decoder") {
		if rest, found := strings.CutPrefix(name, spec.Name()+separator); found {
			return rest, true
		}
	}
	return name, false
}

// MosesSection returns the dense weights as the [weight] section of a moses.ini, under
// the labels that the lists and "gecrank features" use. foreign lists the labels of
// non-zero weights that the decoder itself cannot compute.
func (m *Model) MosesSection() (section string, foreign []string) {
	const mostComponents = 1 << 12
	groups := map[string][]float64{}
	for name, weight := range m.Weights {
		label, isDecoders := m.decoderPart(name, ".")
		if !isDecoders || label == nbest.TotalColumn {
			if weight == 0 {
				continue
			}
			foreign = append(foreign, label)
		}
		index := 0
		if dot := strings.LastIndexByte(label, '.'); isDecoders && dot >= 0 {
			if n, err := strconv.Atoi(label[dot+1:]); err == nil && n >= 0 && n < mostComponents {
				label, index = label[:dot], n
			}
		}
		groups[label] = append(groups[label], make([]float64, max(0, index+1-len(groups[label])))...)
		groups[label][index] = weight
	}
	var b strings.Builder
	b.WriteString("[weight]\n")
	for _, label := range slices.Sorted(maps.Keys(groups)) {
		fmt.Fprintf(&b, "%s= %s\n", label, strings.Trim(fmt.Sprint(groups[label]), "[]"))
	}
	slices.Sort(foreign)
	return b.String(), foreign
}

// WriteMosesSparse writes the sparse weights as the [weight-file] of a moses.ini.
func (m *Model) WriteMosesSparse(w io.Writer) error {
	for _, name := range slices.Sorted(maps.Keys(m.Sparse)) {
		label, _ := m.decoderPart(name, "_")
		if _, err := fmt.Fprintln(w, label, m.Sparse[name]); err != nil {
			return err
		}
	}
	return nil
}
