package parallel

import (
	"errors"
	"io"
	"runtime"
	"time"
)

// Stream reads items from next until io.EOF, hands them to work in batches of at
// most size, and passes the results to emit in the order read. Memory is bounded
// by a few batches per core.
//
// A batch waits only a moment to fill. Items from a slow pipe therefore come out at
// once, and items from a file come out in large batches.
//
// Everything before a failing item is emitted before the error is returned. After
// an error, a call of next that is blocked on its input may still be running.
func Stream[In, Out any](size int, next func() (In, error), work func([]In) (Out, error), emit func(Out) error) error {
	stop := make(chan struct{})
	defer close(stop)

	items := make(chan In, 2*size)
	var readErr error
	go func() {
		defer close(items)
		for {
			item, err := next()
			if err != nil {
				readErr = err
				return
			}
			select {
			case items <- item:
			case <-stop:
				return
			}
		}
	}()

	type result struct {
		out Out
		err error
	}
	// The channel's capacity, with the result being awaited, limits the workers.
	results := make(chan chan result, runtime.GOMAXPROCS(0))
	go func() {
		defer close(results)
		for first := range items {
			done := make(chan result, 1)
			select {
			case results <- done:
			case <-stop:
				return
			}
			batch := gather(first, items, size)
			go func() {
				out, err := work(batch)
				done <- result{out, err}
			}()
		}
	}()

	for done := range results {
		r := <-done
		if r.err == nil {
			r.err = emit(r.out)
		}
		if r.err != nil {
			return r.err
		}
	}
	if errors.Is(readErr, io.EOF) {
		return nil
	}
	return readErr
}

func gather[T any](first T, items <-chan T, size int) []T {
	const patience = 5 * time.Millisecond
	batch := append(make([]T, 0, size), first)
	for late := time.After(patience); len(batch) < size; {
		select {
		case item, open := <-items:
			if !open {
				return batch
			}
			batch = append(batch, item)
		case <-late:
			return batch
		}
	}
	return batch
}
