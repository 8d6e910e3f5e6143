package corpus

import (
	"runtime"

	"gecrank/internal/parallel"
)

const batchSize = 512 // lines

// Stream is parallel.Stream over lines, with a tool from newTool lent to each call
// of work.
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
	return parallel.Stream(batchSize, next, func(lines []string) (Out, error) {
		tool := <-idle
		defer func() { idle <- tool }()
		return work(tool, lines)
	}, emit)
}
