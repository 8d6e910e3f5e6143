//go:build libtorch

package qe

import "gecrank/internal/torch"

// estimator turns a hypothesis' quality vectors into the logit of its estimate.
type estimator struct {
	parameters torch.Parameters
	width      int          // of a quality vector
	edits      torch.Tensor // absent without edit_inputs
	summariser summariser
	score      affine
}

// summariser reduces each sequence of vectors to one. edits may be absent.
type summariser interface {
	summarise(s *torch.Scope, quality, edits torch.Tensor, r ragged, drop dropout) torch.Tensor
}

// observation is what an estimator reads of one hypothesis.
type observation struct {
	quality []float32
	edits   [][editInputs]int32
}

func newEstimator(b builder, kind string, c *Config, v vocabularies) *estimator {
	e := &estimator{width: c.Predictor.Hidden}
	b.parameters = &e.parameters
	hidden := c.Estimator.Hidden
	if kind == "R" {
		if c.Estimator.EditInputs {
			e.edits = b.embedding("edits", v.editInputRows(), e.width)
		}
		e.summariser = &recurrentSummariser{b.gru("forward", e.width, hidden), b.gru("backward", e.width, hidden)}
		e.score = b.affine("score", 2*hidden, 1)
		return e
	}
	if c.Estimator.EditInputs {
		e.edits = b.embedding("edits", v.editInputRows(), hidden)
	}
	e.summariser = &convolutionalSummariser{
		b.affine("in", e.width, hidden),
		b.convolution("convolution", hidden, hidden, 1-c.Estimator.Dropout),
		b.linear("pool", hidden, 1),
		b.affine("out", hidden, hidden),
	}
	e.score = b.affine("score", hidden, 1)
	return e
}

func (e *estimator) logits(s *torch.Scope, batch []observation, drop dropout) torch.Tensor {
	lengths := make([]int, len(batch))
	for i, o := range batch {
		lengths[i] = len(o.quality) / e.width
	}
	r := raggedOf(lengths)
	padded := make([]float32, len(batch)*r.longest*e.width)
	for i, o := range batch {
		copy(padded[i*r.longest*e.width:], o.quality)
	}
	quality := drop.of(s, s.Floats(padded, len(batch), r.longest, e.width))

	var edits torch.Tensor
	if e.edits != (torch.Tensor{}) {
		var ids []int64
		for kind := range editInputs {
			ids = append(ids, table(r, 0, func(i, k int) int64 { return int64(batch[i].edits[k][kind]) })...)
		}
		edits = s.Sum(s.Embed(e.edits, s.Indices(ids, editInputs, len(batch), r.longest)), 0)
	}
	return s.Reshape(e.score.of(s, e.summariser.summarise(s, quality, edits, r, drop)), -1)
}

func plus(s *torch.Scope, x, optional torch.Tensor) torch.Tensor {
	if optional == (torch.Tensor{}) {
		return x
	}
	return s.Add(x, optional)
}

// recurrentSummariser joins the final states of a GRU in each direction.
type recurrentSummariser struct{ forward, backward gru }

func (g *recurrentSummariser) summarise(s *torch.Scope, quality, edits torch.Tensor, r ragged, _ dropout) torch.Tensor {
	x := plus(s, quality, edits)
	return s.Concat(r.last(s, g.backward.over(s, r.reversed(s, x), r)), r.last(s, g.forward.over(s, x, r)))
}

// convolutionalSummariser pools one residual convolution by attention.
type convolutionalSummariser struct {
	in          affine
	convolution convolution
	pool, out   affine
}

func (c *convolutionalSummariser) summarise(s *torch.Scope, quality, edits torch.Tensor, r ragged, drop dropout) torch.Tensor {
	x := s.Mul(drop.of(s, plus(s, c.in.of(s, quality), edits)), r.mask(s))
	x = blend(s, s.Relu(c.convolution.centred(s, x)), x)
	attention := s.Softmax(s.Add(s.Transpose(c.pool.of(s, x)), r.bias(s)))
	pooled := s.Reshape(s.Matmul(attention, x), len(r.lengths), -1)
	return s.Relu(c.out.of(s, drop.of(s, pooled)))
}
