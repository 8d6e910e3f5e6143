package main

import (
	"github.com/spf13/pflag"

	"gecrank/rerank"
)

func init() {
	register(command{
		name:    "features",
		usage:   "[--config C] [--lm FILE]... --source SRC [NBEST]",
		summary: "Print the lists in Moses format with the computed features appended",
		example: "features --config nus --lm native.arpa.gz --source dev.src dev.nbest",
		maxArgs: 1,
		setup: func(flags *pflag.FlagSet) action {
			config := flags.String("config", rerank.DefaultPreset, "a model `FILE` or a preset")
			resources := addResourceFlags(flags)
			stream := addStreamFlags(flags)
			stream.form = "features"
			return func(c *console, args []string) error {
				return stream.run(c, inputPath(args), rerank.RenderFeatures, func([]string) (*rerank.Model, error) {
					model, err := rerank.Load(*config)
					if err != nil {
						return nil, err
					}
					model.Weights, model.Sparse, model.Tuned = nil, nil, nil // nothing is scored
					resources.addTo(model, nil)
					return model, nil
				})
			}
		},
	})
}
