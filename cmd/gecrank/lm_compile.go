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
				return files.WriteWhole(*out, model.Compile)
			}
		},
	})
}
