package main

import (
	"io"

	"github.com/spf13/pflag"

	"gecrank/internal/files"
	"gecrank/shard"
)

func init() {
	register(command{
		name:    "join",
		usage:   "[--out FILE] SHARD...",
		summary: "Join what the jobs of a --shard run wrote into the output of one process",
		example: "join --out test.out shards/*",
		minArgs: 1,
		maxArgs: -1,
		setup: func(flags *pflag.FlagSet) action {
			out := flags.String("out", "-", "the `FILE` to write, which is left alone if a shard is faulty")
			return func(_ *console, paths []string) error {
				if err := checkOutput(*out, paths...); err != nil {
					return err
				}
				return files.WriteWhole(*out, func(w io.Writer) error { return shard.Join(w, paths) })
			}
		},
	})
}
