package main

import (
	"github.com/spf13/pflag"

	"gecrank/internal/files"
	"gecrank/lm"
)

func init() {
	register(command{
		name:     "lm compile",
		usage:    "--out FILE [ARPA]",
		summary:  "Turn an ARPA file into a binary that opens at once, here and in KenLM",
		example:  "lm compile --out native.bin native.arpa.gz",
		required: []string{"out"},
		maxArgs:  1,
		setup: func(flags *pflag.FlagSet) action {
			out := flags.String("out", "", "the `FILE` to write")
			return func(c *console, args []string) error {
				if err := checkOutput(*out, inputPath(args)); err != nil {
					return err
				}
				model, err := lm.Open(inputPath(args))
				if err != nil {
					return err
				}
				defer model.Close() //nolint:errcheck // it was only read
				c.warn(model.Warnings()...)
				if err := files.WriteWhole(*out, model.Compile); err != nil || !files.Rereadable(*out) {
					return err
				}
				// A file's first opening reads it through, which is better done now than in use.
				compiled, err := lm.Open(*out)
				if err != nil {
					return err
				}
				return compiled.Close()
			}
		},
	})
}
