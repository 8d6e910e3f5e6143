// Package parallel spreads independent work over the cores that GOMAXPROCS
// allows, in ways whose results do not depend on their number.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// For calls work(i) for each i below n and waits for all of them.
func For(n int, work func(i int)) {
	ForWith(n, func() struct{} { return struct{}{} }, func(_ struct{}, i int) { work(i) })
}

// ForWith is For with scratch space, which is made once for each worker.
func ForWith[S any](n int, newScratch func() S, work func(scratch S, i int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			scratch := newScratch()
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				work(scratch, i)
			}
		})
	}
	workers.Wait()
}
