//go:build libtorch

package qe

import (
	"math/rand/v2"
	"slices"

	"gecrank/internal/torch"
	"gecrank/internal/transformer"
)

// taggerParts is how often in an epoch the tagger is saved, since one epoch takes an hour.
const taggerParts = 4

// taggerJob pins the encoder's revision in the configuration. done must follow the job.
func (t *training) taggerJob() (j *job, done func(), err error) {
	checkpoint, err := transformer.OpenEncoder(t.config.Encoder.Name)
	if err != nil {
		return nil, nil, err
	}
	t.config.Encoder.Name = checkpoint.Name
	t.arrays[predictorPrefix(pretrained)+encoderFingerprintArray] = torch.Array{Bytes: []byte(checkpoint.Fingerprint)}

	c, data, network := t.config.Encoder, t.data, new(tagger)
	losses := func(all []taggedSentence, rng *rand.Rand) (losses []lossFunc) {
		for _, batch := range byLength(all, c.Batch, func(s taggedSentence) (int, int) { return len(s.Source), 1 }, rng) {
			losses = append(losses, func(s *torch.Scope, drop dropout) (torch.Tensor, int) { return network.loss(s, batch, drop) })
		}
		return losses
	}
	return &job{
		prefix: predictorPrefix(pretrained), schedule: c.Schedule, examples: len(data.tagged),
		signature: signatureOf(Format, t.Seed, t.device, c, checkpoint.Fingerprint, data.tagged, data.validationTagged),
		efforts:   slices.Repeat([]int{1}, taggerParts*c.Epochs), unjudged: taggerParts - 1, parts: taggerParts,
		build: func(b builder) *torch.Parameters {
			network.build(b, checkpoint, c)
			return &network.parameters
		},
		batches: func(part int, _ *rand.Rand) []lossFunc {
			epoch, k := (part-1)/taggerParts, (part-1)%taggerParts
			all := losses(data.tagged, rand.New(rand.NewPCG(uint64(t.Seed), uint64(epoch))))
			return all[k*len(all)/taggerParts : (k+1)*len(all)/taggerParts]
		},
		validation: losses(data.validationTagged, nil),
	}, func() { network.close(); checkpoint.Close() }, nil
}
