package features

import (
	"errors"
	"math"
	"path/filepath"
	"strings"

	"gecrank/qe"
)

// qualityEstimate is the natural logarithm of a model's mean estimate.
type qualityEstimate struct {
	model *qe.Model
	cache *valueCache
}

func newQE(spec Spec, env Environment) (Feature, error) {
	variants := strings.FieldsFunc(Get[string](spec, "variants"), func(r rune) bool { return r == ',' || r == ' ' })
	model, err := qe.Open(Get[string](spec, PathKey), qe.OpenOptions{Device: env.Device, Variants: variants})
	if err != nil {
		return nil, err
	}
	f := &qualityEstimate{model: model}
	if env.CacheDir != "" {
		f.cache = openValueCache(filepath.Join(env.CacheDir, "qe-"+model.Fingerprint()))
	}
	return f, nil
}

func (*qualityEstimate) Columns([]string) []string { return []string{""} }

func (f *qualityEstimate) Fingerprint() string { return f.model.Fingerprint() }

func (f *qualityEstimate) Saw(source, _ []string) bool { return f.model.Saw(source) }

func (f *qualityEstimate) Close() error { return errors.Join(f.cache.save(), f.model.Close()) }

func (f *qualityEstimate) Compute(lists []*List, out []Rows) error {
	// A baseline may estimate exactly 0.
	const lowest = 1e-6
	groups := make([]qe.Group, len(lists))
	unknown := make([][]int, len(lists))
	for k, list := range lists {
		groups[k].Source = list.Source
		for i, h := range list.Texts() {
			var cached bool
			if out[k].Row(i)[0], cached = f.cache.get(list, h); !cached {
				groups[k].Hypotheses, unknown[k] = append(groups[k].Hypotheses, h), append(unknown[k], i)
			}
		}
	}
	estimates, err := f.model.Score(groups)
	if err != nil {
		return err
	}
	for k, group := range groups {
		for n, i := range unknown[k] {
			value := math.Log(max(estimates[k][n], lowest))
			out[k].Row(i)[0] = value
			f.cache.put(lists[k], group.Hypotheses[n], value)
		}
	}
	return nil
}
