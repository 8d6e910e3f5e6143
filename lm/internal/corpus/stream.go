package corpus

import (
	"runtime"

	"gecrank/internal/parallel"
)

const batchSize = 512 // lines

// Stream is parallel.Stream over lines, with a tool from newTool lent to each call
// of work. No call is running or will start once it returns, even after a failure,
// so the caller may then unmap what the tools read.
func Stream[Tool, Out any](next func() (string, error), newTool func() (Tool, error),
	work func(Tool, []string) (Out, error), emit func(Out) error) error {
	idle := make(chan Tool, runtime.GOMAXPROCS(0))
	for range cap(idle) {
		tool, err := newTool()
		if err != nil {
			return err
		}
		idle <- tool
	}
	defer func() {
		for range cap(idle) {
			<-idle
		}
		close(idle)
	}()
	return parallel.Stream(batchSize, next, func(lines []string) (out Out, err error) {
		if tool, ok := <-idle; ok {
			out, err = work(tool, lines)
			idle <- tool
		}
		return out, err
	}, emit)
}
