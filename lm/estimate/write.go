package estimate

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"sync"

	"gecrank/internal/parallel"
	"gecrank/lm"
	"gecrank/lm/internal/spill"
)

func (e *Estimator) write(w io.Writer, m *model) error {
	var head []byte
	if e.options.Stems != "" {
		head = fmt.Appendf(head, "%s%s\n", lm.StemsComment, e.options.Stems)
	}
	head = append(head, "\\data\\\n"...)
	for i, count := range e.report.Ngrams {
		head = fmt.Appendf(head, "ngram %d=%d\n", i+1, count)
	}
	for n := 1; n <= e.options.Order; n++ {
		if _, err := fmt.Fprintf(w, "%s\n\\%d-grams:\n", head, n); err != nil {
			return err
		}
		if err := e.writeSection(w, n, m.probs[n-1], m.backoffs[n-1]); err != nil {
			return err
		}
		head = nil
		m.probs[n-1].Close()
		m.backoffs[n-1].Close()
	}
	_, err := io.WriteString(w, "\n\\end\\\n")
	return err
}

// chunk is a stretch of one section on its way to being text.
type chunk struct {
	records  []uint32
	backoffs []float32 // per record; empty at the highest order
	text     []byte
}

func (e *Estimator) writeSection(w io.Writer, n int, probs *spill.Sorter, backoffs *spill.File) error {
	ngrams, err := probs.Sorted(e.spareMemory())
	if err != nil {
		return err
	}
	var contexts *spill.Records
	if backoffs != nil {
		if contexts, err = backoffs.Records(n + 1); err != nil {
			return err
		}
	}
	chunks := sync.Pool{New: func() any { return &chunk{records: make([]uint32, 0, blockWords)} }}
	return parallel.Stream(1, func() (c *chunk, err error) {
		c = chunks.Get().(*chunk)
		if c.records, err = ngrams.Read(c.records); err == nil && contexts != nil {
			err = c.join(contexts, n)
		}
		return c, err
	}, func(one []*chunk) (*chunk, error) {
		one[0].format(e.vocabulary, n)
		return one[0], nil
	}, func(c *chunk) error {
		defer chunks.Put(c)
		_, err := w.Write(c.text)
		return err
	})
}

// join finds the back-offs of the records. The contexts come in the same order.
func (c *chunk) join(contexts *spill.Records, n int) error {
	c.backoffs = c.backoffs[:0]
	for record := range slices.Chunk(c.records, n+1) {
		backoff := float32(1)
		if next := contexts.Peek(); next != nil && slices.Equal(next[:n], record[:n]) {
			backoff = math.Float32frombits(next[n])
			contexts.Skip()
		}
		c.backoffs = append(c.backoffs, backoff)
	}
	return contexts.Err()
}

func (c *chunk) format(v *vocabulary, n int) {
	// Most contexts have one successor seen once, and so share a few back-offs.
	var formatted [64]struct {
		value float32
		size  uint8
		text  [24]byte
	}
	out := c.text[:0]
	for i := range len(c.records) / (n + 1) {
		record := c.records[i*(n+1):][:n+1]
		out = append(appendLog(out, math.Float32frombits(record[n])), '\t')
		for j := n - 1; j >= 0; j-- {
			out = append(out, v.spelling(record[j])...)
		}
		if len(c.backoffs) == 0 {
			out[len(out)-1] = '\n'
			continue
		}
		out[len(out)-1] = '\t'
		backoff := c.backoffs[i]
		f := &formatted[math.Float32bits(backoff)%uint32(len(formatted))]
		if f.value != backoff || f.size == 0 {
			f.value, f.size = backoff, uint8(len(appendLog(f.text[:0], backoff)))
		}
		out = append(append(out, f.text[:f.size]...), '\n')
	}
	c.text = out
}

// appendLog appends log10 x in the fewest digits that identify a float32.
func appendLog(out []byte, x float32) []byte {
	log := math.Log(float64(max(x, math.SmallestNonzeroFloat32))) * math.Log10E
	return strconv.AppendFloat(out, float64(float32(min(0, log))), 'f', -1, 32)
}
