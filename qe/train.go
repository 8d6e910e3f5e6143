package qe

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gecrank/internal/files"
	"gecrank/internal/seen"
	"gecrank/internal/torch"
)

// TrainOptions says where and how to run a training.
type TrainOptions struct {
	Dir    string // receives the model, and checkpoints until then
	Seed   int64
	Device string

	Predictor      string // a model folder whose predictors to use instead of training new ones
	PredictorsOnly bool   // stop before the estimators

	// Progress, if not nil, is called after every batch, never concurrently.
	Progress func(Progress)
}

// Progress is the state of one of the networks of a stage, which train side by side.
type Progress struct {
	Stage    string // "predictors" or "estimators"
	Networks int    // in this stage
	Network  string
	Epoch    int
	Done     float64 // share of this network's training, from 0 to 1
	Loss     float64 // mean over the epoch so far

	Validated      bool // the epoch has ended
	ValidationLoss float64
}

// training is one run of Train.
type training struct {
	TrainOptions
	config Config
	device torch.Device
	data   *prepared

	arrays      torch.Arrays
	outcomes    []Outcome
	checkpoints []string
}

// Train trains the configured variants and saves them in options.Dir. The same data,
// configuration and seed give the same model on any number of cores. After an
// interruption, the same call resumes from the last finished epoch.
func Train(data Data, config Config, options TrainOptions) (*Description, error) {
	t := &training{TrainOptions: options, config: config, arrays: torch.Arrays{}}
	if err := t.setUp(data); err != nil {
		return nil, err
	}
	neural := slices.ContainsFunc(config.Variants, isNeural)
	if neural && t.Predictor == "" {
		t.arrays[sourceVocabularyArray] = torch.Array{Bytes: t.data.vocabularies.source.bytes()}
		t.arrays[targetVocabularyArray] = torch.Array{Bytes: t.data.vocabularies.target.bytes()}
		if err := t.trainPredictors(); err != nil {
			return nil, err
		}
	}
	t.arrays[predictorSeenArray] = torch.Array{Bytes: t.data.seenByPredictors.Bytes()}
	if !t.PredictorsOnly {
		t.arrays[estimatorSeenArray] = torch.Array{Bytes: t.data.seenByEstimators.Bytes()}
		for _, v := range config.Variants {
			if !isNeural(v) {
				if err := t.trainBaseline(v); err != nil {
					return nil, err
				}
			}
		}
		if neural {
			if err := t.trainEstimators(); err != nil {
				return nil, err
			}
		}
	}
	if !t.config.usesEncoder() {
		t.config.Encoder = EncoderConfig{}
	}
	d := &Description{t.config, Trained{Seed: t.Seed, PredictorsOnly: t.PredictorsOnly, Networks: t.outcomes}}
	if err := save(t.Dir, d, t.arrays); err != nil {
		return nil, err
	}
	// Only this run's checkpoints go, and then their folder if it is empty.
	for _, path := range append(t.checkpoints, filepath.Join(t.Dir, checkpointDir)) {
		_ = os.Remove(path)
	}
	return d, nil
}

// CheckBuild reports a configuration that this build cannot train.
func (c *Config) CheckBuild() error {
	if !Neural && slices.ContainsFunc(c.Variants, isNeural) {
		return torch.ErrNotBuilt
	}
	return nil
}

func (t *training) setUp(data Data) (err error) {
	if err := errors.Join(t.config.Check(), t.config.CheckBuild(), files.CheckWritable(filepath.Join(t.Dir, descriptionFile))); err != nil {
		return err
	}
	if t.device, err = torch.ParseDevice(t.Device); err != nil {
		return err
	}
	var reused seen.Set
	if t.Predictor != "" {
		if reused, err = t.reusePredictors(); err != nil {
			return err
		}
	}
	if t.data, err = prepare(data, &t.config, reused, t.Seed); err != nil {
		return err
	}
	needsPairs := t.Predictor == "" && !slices.Equal(t.config.Variants, []string{Average})
	if needsPairs && min(len(t.data.pairs), len(t.data.validationPairs)) == 0 {
		return fmt.Errorf("%d of the %d sentences fall to the predictors, which need one to learn from and one to validate on; give more, or raise data.predictor_share", len(t.data.pairs)+len(t.data.validationPairs), len(data.Sentences))
	}
	if t.Predictor == "" && t.config.usesEncoder() && min(len(t.data.tagged), len(t.data.validationTagged)) == 0 {
		return errors.New("the pretrained predictor learns which edits of a list are right; give annotated sentences with their lists")
	}
	if !t.PredictorsOnly && min(len(t.data.lists), len(t.data.validationLists)) == 0 {
		return fmt.Errorf("%d of the %d lists fall to the estimators, which need one to learn from and one to validate on; give more, or lower data.predictor_share", len(t.data.lists)+len(t.data.validationLists), len(data.Sentences))
	}
	return nil
}

// reusePredictors takes over the predictors of another model, with their settings,
// and returns the sentences that they saw.
func (t *training) reusePredictors() (seen.Set, error) {
	d, arrays, err := load(t.Predictor)
	if err != nil {
		return nil, err
	}
	if slices.Contains(t.config.Variants, Quest) {
		return nil, errors.New("the quest variant builds its own tables and uses no predictor; train it without --predictor")
	}
	t.config.Predictor, t.config.Encoder = d.Predictor, d.Encoder
	for _, kind := range predictorKinds(t.config.Variants) {
		prefix := predictorPrefix(kind)
		weights := arrays.Under(prefix)
		if len(weights) == 0 {
			return nil, fmt.Errorf("%s has no %s predictor; ask only for variants that start with %s", t.Predictor, kind, strings.Join(predictorKinds(d.Variants), " or "))
		}
		t.arrays.Put(prefix, weights)
		for _, outcome := range d.Trained.Networks {
			if outcome.Name+"." == prefix {
				t.outcomes = append(t.outcomes, outcome)
			}
		}
	}
	t.arrays[sourceVocabularyArray], t.arrays[targetVocabularyArray] = arrays[sourceVocabularyArray], arrays[targetVocabularyArray]
	return seen.Parse(arrays[predictorSeenArray].Bytes), nil
}
