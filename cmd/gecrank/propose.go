package main

import (
	"github.com/spf13/pflag"

	"gecrank/nbest"
)

func init() {
	register(command{
		name:    "propose",
		usage:   "[--lm MODEL] [--learn M2] [SRC]",
		summary: "Print the built-in proposer's lists for tokenised sentences, to tune a model for correct on",
		example: "propose dev.src > dev.nbest",
		maxArgs: 1,
		setup: func(flags *pflag.FlagSet) action {
			f := addProposerFlags(flags)
			flags.BoolVar(&f.SpellingOnly, "spelling-only", false, "propose nothing but spellings")
			addDeviceFlag(flags, &f.Environment.Device)
			return func(c *console, args []string) error {
				if err := checkInputs(inputPath(args), f.learn); err != nil {
					return err
				}
				sources, err := nbest.LoadSources(inputPath(args))
				if err != nil {
					return err
				}
				proposer, err := f.open(c)
				if err != nil {
					return err
				}
				defer proposer.Close() //nolint:errcheck // it was only read
				return proposer.WriteLists(flushing{c}, sources)
			}
		},
	})
}
