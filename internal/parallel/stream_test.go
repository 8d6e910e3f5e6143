package parallel

import (
	"errors"
	"io"
	"slices"
	"sync/atomic"
	"testing"
	"time"
)

func TestStreamEmitsInOrderAllBeforeAnError(t *testing.T) {
	const n = 10_000
	broken := errors.New("broken")
	var got []int
	read := 0
	err := Stream(7,
		func() (int, error) {
			if read == n {
				return 0, broken
			}
			read++
			return read, nil
		},
		func(batch []int) ([]int, error) { return batch, nil },
		func(batch []int) error { got = append(got, batch...); return nil })
	if !errors.Is(err, broken) || len(got) != n || !slices.IsSorted(got) {
		t.Errorf("error %v, %d items, sorted %v", err, len(got), slices.IsSorted(got))
	}
}

// Callers free memory that work reads as soon as Stream returns.
func TestNoWorkOutlastsAFailedStream(t *testing.T) {
	var running atomic.Int32
	err := Stream(1,
		func() (int, error) { return 0, nil },
		func([]int) (int, error) {
			running.Add(1)
			defer running.Add(-1)
			time.Sleep(time.Millisecond)
			return 0, nil
		},
		func(int) error { return io.ErrClosedPipe })
	if !errors.Is(err, io.ErrClosedPipe) || running.Load() != 0 {
		t.Errorf("error %v, %d calls still running", err, running.Load())
	}
}
