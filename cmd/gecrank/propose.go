package main

import (
	"github.com/spf13/pflag"

	"gecrank/essay/propose"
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

type proposerFlags struct {
	propose.Options
	learn string
}

func addProposerFlags(flags *pflag.FlagSet) *proposerFlags {
	f := &proposerFlags{}
	flags.StringVar(&f.LM, "lm", "", "the proposer's language `MODEL`: an n-gram file, hf:OWNER/NAME or a folder (default: GPT-2, a download of 550 MB)")
	flags.StringVar(&f.learn, "learn", "", "also propose the edits that are frequent in this annotated `FILE`")
	return f
}

func (f *proposerFlags) open(c *console) (_ *propose.Proposer, err error) {
	if f.learn != "" {
		if f.Learn, err = loadGold(c, f.learn); err != nil {
			return nil, err
		}
	}
	return propose.Open(f.Options)
}
