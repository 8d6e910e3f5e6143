package main

import (
	"os"
	"os/signal"
	"syscall"

	"gecrank/internal/files"
)

// tidyOnSignal removes half-written files, which can be gigabytes under a hidden name,
// and then lets the signal end the program as it would have.
func tidyOnSignal() {
	signals := make(chan os.Signal, 1)
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(s) { // as under nohup
			signal.Notify(signals, s)
		}
	}
	go func() {
		s := <-signals
		files.RemoveUnfinished()
		signal.Stop(signals)
		// Windows cannot send a signal.
		if self, err := os.FindProcess(os.Getpid()); err != nil || self.Signal(s) != nil {
			os.Exit(1)
		}
	}()
}
