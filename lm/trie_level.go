package lm

import (
	"math"
	"math/bits"
)

// level holds the n-grams of one order in a trie, as records packed bit by bit: a
// word, its weights and, below the highest order, where its children start.
type level struct {
	records []byte
	count   uint64
	longest bool

	wordBits, probBits, backoffBits, nextBits, recordBits uint64

	probs, backoffs []byte // codebooks, if the weights are quantised
	// With array compression the records lack the high bits of their pointers, and
	// firsts[e] is the first record whose high bits are at least e.
	firsts []byte
}

func (l *level) locate(c *cursor, h header, n int, chopLimit uint64) {
	l.count, l.longest = h.counts[n-1], n == len(h.counts)
	l.wordBits = uint64(bits.Len64(h.counts[0]))
	if !h.kind.quantised() {
		if l.probBits = 31; !l.longest { // no sign bit
			l.backoffBits = 32
		}
	}
	if !l.longest {
		l.nextBits = uint64(bits.Len64(h.counts[n]))
	}
	if !l.longest && h.kind.hasArray() {
		l.nextBits -= choppedBits(l.count, h.counts[n], chopLimit)
		size := (h.counts[n]>>l.nextBits + 1) * 8
		// Eight bytes of settings and seven of slack, so that the array can be aligned.
		start := 8 + -c.at%8
		if region := c.take(8 + size + 7); region != nil {
			l.firsts = region[start:][:size]
		}
	}
	l.recordBits = l.wordBits + l.probBits + l.backoffBits + l.nextBits
	// One more record closes the last range, and eight bytes let any field be one load.
	l.records = c.take(((l.count+1)*l.recordBits+7)/8 + 8)
}

// choppedBits is how many high bits of the pointers it saves most to move to the array.
func choppedBits(count, children, limit uint64) (best uint64) {
	width := uint64(bits.Len64(children))
	lowest := int64(math.MaxInt64)
	for x := range min(width, limit) + 1 {
		if cost := int64(64*(children>>(width-x))) - int64((count+1)*x); cost < lowest {
			lowest, best = cost, x
		}
	}
	return best
}

func (l *level) field(bit, width uint64) uint64 {
	return le.Uint64(l.records[bit>>3:bit>>3+8]) >> (bit & 7) & (1<<(width&63) - 1)
}

func (l *level) word(i uint64) uint64 { return l.field(i*l.recordBits, l.wordBits) }

func (l *level) weights(i uint64) (w weights) {
	bit := i*l.recordBits + l.wordBits
	if l.probs == nil {
		w.prob = math.Float32frombits(uint32(l.field(bit, l.probBits)) | signBit)
		w.backoff = math.Float32frombits(uint32(l.field(bit+l.probBits, l.backoffBits)))
		return w
	}
	w.prob = floatAt(l.probs, l.field(bit+l.backoffBits, l.probBits))
	if !l.longest {
		w.backoff = floatAt(l.backoffs, l.field(bit, l.backoffBits))
	}
	return w
}

// children is the half-open range of record i's children in the next level.
func (l *level) children(i uint64) (from, to uint64) {
	bit := (i+1)*l.recordBits - l.nextBits
	from, to = l.field(bit, l.nextBits), l.field(bit+l.recordBits, l.nextBits)
	if l.firsts == nil {
		return from, to
	}
	size := uint64(len(l.firsts) / 8)
	var e uint64
	for span := size; span > 1; {
		half := span / 2
		// Arithmetic, where a branch would be mispredicted half the time.
		_, beyond := bits.Sub64(i, le.Uint64(l.firsts[(e+half)*8:]), 0)
		e += half & (beyond - 1)
		span -= half
	}
	from |= e << l.nextBits
	for e+1 < size && le.Uint64(l.firsts[(e+1)*8:]) <= i+1 {
		e++
	}
	return from, to | e<<l.nextBits
}

// find looks for word among the siblings from to to. Ids follow the words' hashes,
// so they are spread evenly and interpolation beats bisection.
func (l *level) find(from, to, words, word uint64) (at uint64, found bool, err error) {
	for low, high := uint64(0), words; from < to; {
		at = interpolate(from, to, low, high, word)
		switch w := l.word(at); {
		case w == word:
			return at, true, nil
		case w < low || w > high || w >= words:
			return 0, false, errUnsorted
		case w < word:
			from, low = at+1, w
		default:
			to, high = at, w
		}
	}
	return 0, false, nil
}

// check confirms that the parents' ranges cover the level exactly, that siblings
// ascend, and that the weights of both are finite.
func (l *level) check(parents uint64, parent func(i uint64) (w weights, from, to uint64), words uint64) error {
	var covered uint64
	for i := range parents {
		w, from, to := parent(i)
		if from != covered || to < from || to > l.count {
			return errPointer
		}
		sound := finite(w.prob) && finite(w.backoff)
		for previous := uint64(0); covered < to; covered++ {
			word := l.word(covered)
			if word < previous || word >= words {
				return errUnsorted
			}
			previous, sound = word, sound && finite(l.weights(covered).prob)
		}
		if !sound {
			return errNotFinite
		}
	}
	if covered != l.count {
		return errPointer
	}
	return nil
}
