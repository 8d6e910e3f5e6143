package main

import (
	"cmp"

	"github.com/spf13/pflag"

	"gecrank/lm"
)

func init() {
	register(command{
		name:    "lm check",
		usage:   "FILE",
		summary: "Read a whole language model for damage, and say what it is",
		example: "lm check native.bin",
		minArgs: 1,
		maxArgs: 1,
		setup: func(*pflag.FlagSet) action {
			return func(c *console, args []string) error {
				model, err := lm.Open(args[0])
				if err != nil {
					return err
				}
				defer model.Close() //nolint:errcheck // it was only read
				c.warn(model.Warnings()...)
				if err := model.Check(); err != nil {
					return err
				}
				c.printf("Format\t%s\nOrder\t%d\nStems\t%s\nFingerprint\t%s\n",
					model.Format(), model.Order(), cmp.Or(model.Stems(), "no"), model.Fingerprint())
				return nil
			}
		},
	})
}
