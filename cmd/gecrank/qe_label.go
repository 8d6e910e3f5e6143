package main

import (
	"github.com/spf13/pflag"

	"gecrank/qe"
	"gecrank/text"
)

func init() {
	register(command{
		name:    "qe label",
		usage:   "--gold G [--metric m2|hter] [HYP]",
		summary: "Print each sentence's true quality: its M² or its HTER",
		example: "qe label --gold dev.m2 --metric hter dev.out",
		maxArgs: 1,
		setup: func(flags *pflag.FlagSet) action {
			golds := addGoldFlags(flags)
			label := flags.String("metric", string(qe.M2), "the `LABEL`: m2 or hter")
			return func(c *console, args []string) error {
				if err := qe.Label(*label).Check(); err != nil {
					return usageError{err}
				}
				corpus, err := golds.loadOne(c, inputPath(args))
				if err != nil {
					return err
				}
				hypotheses, err := text.Loader{Overlong: c.warnOne}.LoadAligned(inputPath(args), corpus.Sources(), corpus.Name)
				if err != nil {
					return err
				}
				for _, value := range qe.Label(*label).Of(corpus.Sentences, hypotheses) {
					c.printf("%.6f\n", value)
				}
				return nil
			}
		},
	})
}
