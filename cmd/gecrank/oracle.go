package main

import (
	"github.com/spf13/pflag"

	"gecrank/text"
	"gecrank/tuning"
)

func init() {
	register(command{
		name:    "oracle",
		usage:   "--gold G [NBEST]",
		summary: "Print the best output that the lists allow",
		example: "oracle --gold dev.m2 dev.nbest | gecrank score --gold dev.m2 -",
		maxArgs: 1,
		setup: func(flags *pflag.FlagSet) action {
			golds, metrics := addGoldFlags(flags), newMetricFlags(flags, "m2, gleu or bleu")
			withSource := flags.Bool("add-source", false, "also allow the unchanged source")
			listing := addListFlags(flags)
			return func(c *console, args []string) error {
				m, err := metrics.metric()
				if err != nil {
					return err
				}
				options, _, err := listing.options(1)
				if err != nil {
					return err
				}
				corpus, err := golds.loadOne(c, inputPath(args))
				if err != nil {
					return err
				}
				lists, err := loadLists(inputPath(args), corpus, options[0])
				if err != nil {
					return err
				}
				hypotheses := make([][][]string, len(lists))
				for i, list := range lists {
					if hypotheses[i] = list.Texts(); *withSource || len(list.Hypotheses) == 0 {
						hypotheses[i] = append(hypotheses[i], list.Source)
					}
				}
				picks, score := tuning.Oracle(m, corpus.Sentences, hypotheses)
				for i, h := range picks {
					c.printf("%s\n", text.Join(hypotheses[i][h]))
				}
				c.remarkf("oracle %s: %.4f (%s)", m.Name(), score, m.Signature())
				return nil
			}
		},
	})
}
