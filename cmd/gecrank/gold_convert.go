package main

import (
	"github.com/spf13/pflag"

	"gecrank/gold"
	"gecrank/internal/files"
)

func init() {
	register(command{
		name:    "gold convert",
		usage:   "[flags] FILE | SOURCE REFERENCE...",
		summary: "Make M² from NUCLE SGML, BEA JSON or tokenised parallel text",
		example: "gold convert --out nucle.m2 nucle.sgml",
		minArgs: 1,
		maxArgs: -1,
		setup: func(flags *pflag.FlagSet) action {
			out := flags.String("out", "-", "write the M² to `FILE`; - is standard output")
			tokens := flags.String("tokens", "", "tokenise raw text by the convention `NAME`: conll or bea (default conll for SGML, bea for JSON)")
			return func(c *console, args []string) error {
				if err := checkOutput(*out, args...); err != nil {
					return err
				}
				corpus, err := loadToConvert(args, *tokens)
				if err != nil {
					return err
				}
				c.warn(corpus.Warnings...)
				if len(args) == 1 && len(corpus.Warnings) > 0 {
					c.notef(`gecrank: "gecrank gold check" lists every warning`)
				}
				return files.WriteWhole(*out, corpus.WriteM2)
			}
		},
	})
}

func loadToConvert(paths []string, tokens string) (*gold.Corpus, error) {
	switch {
	case len(paths) > 1 && tokens != "":
		return nil, usagef("--tokens is for SGML and JSON; parallel text must be tokenised already")
	case len(paths) > 1:
		return gold.LoadParallel(paths[0], paths[1:]...)
	case tokens == "":
		return gold.Load(paths[0])
	}
	convention, err := conventionOf(tokens)
	if err != nil {
		return nil, err
	}
	return gold.LoadWith(paths[0], convention)
}
