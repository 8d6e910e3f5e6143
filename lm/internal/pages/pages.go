// Package pages gets large arrays straight from the operating system. The garbage
// collector lets the heap grow to twice what is live and aborts when memory is
// refused; these arrays count for neither, and are returned the moment they are freed.
package pages

import (
	"fmt"
	"math"

	"github.com/edsrzf/mmap-go"
)

// Alloc returns size zero bytes, which take up memory once they are written to.
func Alloc(size uint64) ([]byte, error) {
	if size > math.MaxInt {
		return nil, fmt.Errorf("cannot address %d MiB of memory", size>>20)
	}
	region, err := mmap.MapRegion(nil, int(size), mmap.COPY, mmap.ANON, 0)
	if err != nil {
		return nil, fmt.Errorf("cannot get %d MiB of memory: %w", size>>20, err)
	}
	preferHugePages(region)
	return region, nil
}

// Free releases exactly what Alloc returned, or nothing for nil.
func Free(b []byte) {
	if region := mmap.MMap(b); region != nil {
		_ = region.Unmap() // fails only for an address that was never mapped
	}
}
