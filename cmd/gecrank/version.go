package main

import (
	"runtime"

	"github.com/spf13/pflag"

	"gecrank/qe"
)

// version is the latest release in CHANGELOG.md. The archives take their names from it.
const version = "0.1.0"

func init() {
	register(command{
		name:    "version",
		summary: "Print the version and which build this is, as --version does",
		example: "version",
		setup: func(*pflag.FlagSet) action {
			return func(c *console, _ []string) error {
				build := "static"
				if qe.Neural {
					build = "libtorch"
				}
				c.printf("gecrank %s (%s build, %s/%s, %s)\n", version, build, runtime.GOOS, runtime.GOARCH, runtime.Version())
				return nil
			}
		},
	})
}
