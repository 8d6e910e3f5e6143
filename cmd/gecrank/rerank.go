package main

import (
	"fmt"

	"github.com/spf13/pflag"

	"gecrank/nbest"
	"gecrank/rerank"
	"gecrank/shard"
)

func init() {
	register(command{
		name:     "rerank",
		usage:    "--model M [--source SRC] [NBEST]",
		summary:  "Print the best hypothesis of each list, one line per source sentence",
		example:  "rerank --model model.toml --source test.src test.nbest > test.out",
		required: []string{"model"},
		maxArgs:  1,
		setup:    setUpRerank,
	})
}

func setUpRerank(flags *pflag.FlagSet) action {
	modelName := flags.String("model", "", "the model `FILE` that tune wrote")
	output := flags.String("output", "best", "print the winner, its edits, or whole lists with their scores, in the `FORM`: best, m2, nbest or jsonl")
	explain := flags.Bool("explain", false, "show instead why each winner won, feature by feature")
	stream := addStreamFlags(flags)
	flags.Float64Var(&stream.minConfidence, "min-confidence", 0, "make no edit whose confidence is below `P`: more precision, less recall")
	return func(c *console, args []string) error {
		if !(stream.minConfidence >= 0 && stream.minConfidence <= 1) {
			return usagef("--min-confidence must be from 0 to 1")
		}
		if err := checkChoice("output", *output, "best", "m2", "nbest", "jsonl"); err != nil {
			return err
		}
		render := map[string]rerank.Renderer{"best": rerank.RenderBest, "m2": rerank.RenderM2, "nbest": rerank.RenderNBest, "jsonl": rerank.RenderJSON}[*output]
		if stream.form = *output; *explain {
			stream.form = "explain"
			if render = rerank.RenderExplanation; *output != "best" {
				return usagef("--explain is a form of output, so it excludes --output")
			}
		}
		return stream.run(c, inputPath(args), render, func(scoreNames []string) (*rerank.Model, error) {
			model, err := rerank.Load(*modelName)
			if err != nil {
				return nil, err
			}
			if len(model.Weights)+len(model.Sparse) == 0 {
				c.warn(fmt.Errorf("%s has no weights, so the decoder's first choices stand; run gecrank tune", model.Name))
			}
			for _, name := range scoreNames {
				if !model.HasFeature(name) {
					return nil, fmt.Errorf("%s has no outside score called %s; tune it with --scores %[2]s=FILE", model.Name, name)
				}
			}
			return model, nil
		})
	}
}

// streamFlags are those of the commands that pass one list file through a model.
type streamFlags struct {
	source, device string
	minConfidence  float64
	cache          bool
	lists          *listFlags
	part           shardFlag
	form           string // of the output, for shards to record
}

func addStreamFlags(flags *pflag.FlagSet) *streamFlags {
	f := &streamFlags{}
	flags.StringVar(&f.source, "source", "", "the `FILE` of source sentences, unless the lists carry them")
	flags.Var(&f.part, "shard", "do only share `I/N` of the sentences, from 1/N to N/N, and write a shard for gecrank join")
	addDeviceFlag(flags, &f.device)
	flags.BoolVar(&f.cache, "cache", false, "keep neural feature values in the user's cache folder, as tune does, for another run on these lists")
	f.lists = addListFlags(flags).addScores(flags)
	return f
}

func (f *streamFlags) run(c *console, path string, render rerank.Renderer, load func(scoreNames []string) (*rerank.Model, error)) error {
	options, scoreNames, err := f.lists.options(c, 1)
	if err != nil {
		return err
	}
	if err := checkInputs(append(f.lists.scorePaths(), path, f.source)...); err != nil {
		return err
	}
	model, err := load(scoreNames)
	if err != nil {
		return err
	}
	var sources *nbest.Sources
	if f.source != "" {
		if sources, err = nbest.OpenSources(f.source); err != nil {
			return err
		}
		defer sources.Close()
	}
	reranker, err := openModel(c, model, environment(f.device, f.cache))
	if err != nil {
		return err
	}
	defer closeModel(c, reranker)
	reranker.MinConfidence = f.minConfidence
	lists, err := nbest.Open(path, sources, options[0])
	if err != nil {
		return err
	}
	defer lists.Close()
	if f.part.Count > 0 {
		return shard.Job{Reranker: reranker, Render: render, Form: f.form}.Write(flushing{c}, f.part.Part, lists)
	}
	return reranker.Stream(lists, render, flushing{c})
}
