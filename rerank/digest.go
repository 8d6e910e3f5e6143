package rerank

import (
	"fmt"

	"github.com/BurntSushi/toml"
	"github.com/cespare/xxhash/v2"

	"gecrank/features"
)

// Digest is the same for rerankers that give the same results, wherever their files lie:
// a resource counts by its fingerprint and not by its path.
func (r *Reranker) Digest() (string, error) {
	model := *r.Model
	model.Features, model.Tuned = nil, &Tuned{Fingerprints: r.Fingerprints()}
	for _, spec := range r.Model.Features {
		spec = spec.WithDefaults()
		delete(spec, features.PathKey)
		model.Features = append(model.Features, spec)
	}
	document, err := toml.Marshal(model)
	return fmt.Sprintf("%016x", xxhash.Sum64(fmt.Append(document, r.MinConfidence))), err
}
