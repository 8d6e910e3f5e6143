package tuning

import (
	"math"
	"slices"

	"gecrank/metric"
)

// parallelLines is the difference of slopes that counts as none. Lines that are
// parallel but for rounding would otherwise cross, absurdly far away.
const parallelLines = 1e-9

// change is a step along the line at which one list's winner changes.
type change struct {
	at       float64
	from, to int32 // hypotheses
}

// lineSearcher finds the best point on a line through weight space exactly (Och
// 2003). Along the line each hypothesis' score is linear, so a list's winner changes
// only at the corners of an upper envelope, and the corpus statistics change by a
// swap at each: one sweep over the sorted corners visits every distinct outcome.
type lineSearcher struct {
	*problem
	changes     []change
	order, swap []uint64
	sum         metric.Stats
}

// search returns the step that maximises the metric for scores + step·slopes, and
// that maximum. Of equally good intervals it takes the one nearest 0, and in it the
// middle, which is furthest from any change.
func (l *lineSearcher) search(scores, slopes []float64) (step, value float64) {
	l.changes, l.sum = l.changes[:0], append(l.sum[:0], l.constant...)
	for k := range l.lists() {
		from, to := l.starts[k], l.starts[k+1]
		l.envelope(scores[from:to], slopes[from:to], from)
	}
	if len(l.changes) == 0 {
		return 0, l.metric.Value(l.sum)
	}
	l.sortChanges()

	// In an interval without end, one typical difference of scores is far enough.
	const beyond = 1
	step, value = l.changes[uint32(l.order[0])].at-beyond, l.metric.Value(l.sum)
	for n, key := range l.order {
		c := l.changes[uint32(key)]
		left, entered := l.row(int(c.from)), l.row(int(c.to))
		for i := range l.sum {
			l.sum[i] += entered[i] - left[i]
		}
		middle := c.at + beyond
		if n+1 < len(l.order) {
			next := l.changes[uint32(l.order[n+1])].at
			// Counts make many corners coincide, and rounding must not open a gap there.
			if next-c.at <= 1e-6*(1+math.Abs(next)) {
				continue
			}
			middle = (c.at + next) / 2
		}
		if v := l.metric.Value(l.sum); v > value || v == value && math.Abs(middle) < math.Abs(step) {
			step, value = middle, v
		}
	}
	return step, value
}

// envelope adds one list's winner far to the left to the sum, and notes its changes.
func (l *lineSearcher) envelope(scores, slopes []float64, first int) {
	slopes = slopes[:len(scores)]
	winner := 0
	for h, slope := range slopes {
		if gap := slope - slopes[winner]; gap < -parallelLines || gap <= parallelLines && scores[h] > scores[winner] {
			winner = h
		}
	}
	l.sum.Add(l.row(first + winner))
	for at := math.Inf(-1); ; {
		next, earliest := -1, math.Inf(1)
		score, slope := scores[winner], slopes[winner]
		for h := range scores {
			if steeper := slopes[h] - slope; steeper > parallelLines {
				if crossing := (score - scores[h]) / steeper; crossing < earliest {
					next, earliest = h, crossing
				}
			}
		}
		if next < 0 {
			return
		}
		// Where several lines meet, the steepest takes over in further steps of no length.
		at = max(at, earliest)
		if !slices.Equal(l.row(first+winner), l.row(first+next)) {
			l.changes = append(l.changes, change{at, int32(first + winner), int32(first + next)})
		}
		winner = next
	}
}

// sortChanges orders the changes by position, to float32 precision, which is finer
// than the narrowest interval that search accepts. A comparison sort here would take
// most of the time of tuning, so this is a radix sort of position and index in one.
func (l *lineSearcher) sortChanges() {
	const digitBits = 11
	l.order, l.swap = l.order[:0], slices.Grow(l.swap[:0], len(l.changes))[:len(l.changes)]
	for i, c := range l.changes {
		bits := math.Float32bits(float32(c.at))
		bits ^= uint32(int32(bits)>>31) | 1<<31 // so that unsigned order is numeric order
		l.order = append(l.order, uint64(bits)<<32|uint64(i))
	}
	for shift := 32; shift < 64; shift += digitBits {
		var places [1 << digitBits]int32
		for _, key := range l.order {
			places[key>>shift%(1<<digitBits)]++
		}
		var before int32
		for digit, n := range &places {
			places[digit], before = before, before+n
		}
		for _, key := range l.order {
			place := &places[key>>shift%(1<<digitBits)]
			l.swap[*place] = key
			*place++
		}
		l.order, l.swap = l.swap, l.order
	}
}
