package main

import (
	"github.com/spf13/pflag"

	"gecrank/gold"
	"gecrank/text"
)

func init() {
	register(command{
		name:    "gold source",
		usage:   "FILE",
		summary: "Print the source sentences of a gold file",
		example: "gold source dev.m2 > dev.src",
		minArgs: 1,
		maxArgs: 1,
		setup: func(*pflag.FlagSet) action {
			return printGoldText(func(corpus *gold.Corpus) ([][]string, error) { return corpus.Sources(), nil })
		},
	})
	register(command{
		name:    "gold target",
		usage:   "[--annotator N] FILE",
		summary: "Print the sentences of a gold file as one annotator corrected them",
		example: "gold target --annotator 1 dev.m2 > dev.ref1",
		minArgs: 1,
		maxArgs: 1,
		setup: func(flags *pflag.FlagSet) action {
			annotator := flags.Int("annotator", 0, "apply the edits of annotator `N` (default 0)")
			return printGoldText(func(corpus *gold.Corpus) ([][]string, error) { return corpus.Targets(*annotator) })
		},
	})
}

func printGoldText(choose func(*gold.Corpus) ([][]string, error)) action {
	return func(c *console, args []string) error {
		corpus, err := loadGold(c, args[0])
		if err != nil {
			return err
		}
		sentences, err := choose(corpus)
		for _, s := range sentences {
			c.printf("%s\n", text.Join(s))
		}
		return err
	}
}
