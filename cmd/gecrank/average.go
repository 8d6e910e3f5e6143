package main

import (
	"github.com/spf13/pflag"

	"gecrank/rerank"
)

func init() {
	register(command{
		name:    "average",
		usage:   "[--out M] MODEL...",
		summary: "Average the normalised weights of models",
		example: "average --out model.toml run1.toml run2.toml run3.toml",
		minArgs: 1,
		maxArgs: -1,
		setup: func(flags *pflag.FlagSet) action {
			out := flags.String("out", "-", "the model `FILE` to write")
			return func(_ *console, paths []string) error {
				if err := checkOutput(*out, paths...); err != nil {
					return err
				}
				var models []*rerank.Model
				for _, path := range paths {
					model, err := rerank.Load(path)
					if err != nil {
						return err
					}
					models = append(models, model)
				}
				mean, err := rerank.Average(models)
				if err != nil {
					return err
				}
				return mean.Save(*out)
			}
		},
	})
}
