package spill

import (
	"math/bits"
	"runtime"
	"slices"

	"gecrank/internal/parallel"
	"gecrank/lm/internal/pages"
)

// writeSorted appends the records to file in order. They stay where they are: what
// moves is an item per record, with one key word above the record's index. The
// index breaks ties, which makes the sort stable.
func writeSorted(file *File, records []uint32, width, keys int) error {
	n := len(records) / width
	region, err := pages.Alloc(uint64(n) * indexSize)
	if err != nil {
		return err
	}
	defer pages.Free(region)
	items, scratch := cast[uint64](region)[:n], cast[uint64](region)[n:]
	for i := range items {
		items[i] = uint64(i)
	}
	if r := (runSorter{records, width, keys}); keys > 0 {
		r.sortBy(items, scratch, 0)
		r.refineInParallel(items, scratch)
	}

	block := make([]uint32, max(bufferSize/width, 1)*width)
	for chunk := range slices.Chunk(items, len(block)/width) {
		at := 0
		for _, item := range chunk {
			for _, word := range records[int(uint32(item))*width:][:width] {
				block[at] = word
				at++
			}
		}
		file.write(asBytes(block[:at]))
	}
	return file.err
}

type runSorter struct {
	records     []uint32
	width, keys int
}

// sortBy orders items, which are in order of index, by one column.
func (r runSorter) sortBy(items, scratch []uint64, column int) {
	var union uint32
	for i, item := range items {
		index := uint32(item)
		key := r.records[int(index)*r.width+column]
		items[i], union = uint64(key)<<32|uint64(index), union|key
	}
	// Below this size, clearing the counters costs more than comparing.
	if len(items) < 128 {
		slices.Sort(items)
		return
	}
	const maxDigit = 11
	// An even number of passes ends in items.
	size := bits.Len32(union)
	passes := (size + 2*maxDigit - 1) / (2 * maxDigit) * 2
	for pass := range passes {
		digit := (size + passes - 1) / passes
		var counters [1 << maxDigit]uint32
		scatter(items, scratch, counters[:1<<digit], uint(32+pass*digit))
		items, scratch = scratch, items
	}
}

// scatter is one pass of a radix sort, on the digit at shift.
func scatter(from, to []uint64, counters []uint32, shift uint) {
	mask := uint64(len(counters) - 1)
	shift &= 63
	for _, item := range from {
		counters[item>>shift&mask]++
	}
	var start uint32
	for i, count := range counters {
		counters[i], start = start, start+count
	}
	for _, item := range from {
		at := &counters[item>>shift&mask]
		to[*at] = item
		*at++
	}
}

// refine sorts each group of items that tie on column by the later columns.
func (r runSorter) refine(items, scratch []uint64, column int) {
	if column+1 == r.keys {
		return
	}
	for from := 0; from < len(items); {
		to := groupEnd(items, from)
		if to-from > 1 {
			r.sortBy(items[from:to], scratch[from:to], column+1)
			r.refine(items[from:to], scratch[from:to], column+1)
		}
		from = to
	}
}

func (r runSorter) refineInParallel(items, scratch []uint64) {
	if r.keys == 1 {
		return
	}
	bounds := []int{0}
	for from, step := 0, len(items)/(8*runtime.GOMAXPROCS(0)); from < len(items); {
		from = groupEnd(items, min(from+step, len(items)-1))
		bounds = append(bounds, from)
	}
	parallel.For(len(bounds)-1, func(i int) {
		r.refine(items[bounds[i]:bounds[i+1]], scratch[bounds[i]:bounds[i+1]], 0)
	})
}

// groupEnd is the first position after from whose key differs.
func groupEnd(items []uint64, from int) int {
	to := from + 1
	for to < len(items) && items[to]>>32 == items[from]>>32 {
		to++
	}
	return to
}
