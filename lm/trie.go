package lm

import (
	"errors"
	"math"
	"math/bits"
)

const (
	hashSize         = 8
	trieUnigramSize  = weightsSize + 8 // and a pointer
	quantiserVersion = 2
	maxCodeBits      = 25
)

// trie is KenLM's compact layout. Its root level is the predicted word, and each
// deeper level goes one word further back.
type trie struct {
	hashes   []byte // ascending; a word's id is its index plus 1
	words    uint32
	unigrams []byte
	levels   []level // for orders 2 and up
}

func locateTrie(c *cursor, h header) (*trie, uint32, error) {
	order := len(h.counts)
	t := &trie{levels: make([]level, order-1)}
	vocabulary := c.take(8 + hashSize*h.counts[0])
	if h.kind.quantised() {
		if err := t.locateCodebooks(c); err != nil {
			return nil, 0, err
		}
	}
	t.unigrams = c.take((h.counts[0] + 2) * trieUnigramSize)
	var chopLimit uint64
	if h.kind.hasArray() && order > 2 && !c.cut && c.at+1 < uint64(len(c.data)) {
		chopLimit = uint64(c.data[c.at+1]) // KenLM too reads it from order 2 only
	}
	for n := 2; n <= order; n++ {
		t.levels[n-2].locate(c, h, n, chopLimit)
	}
	if c.cut {
		return nil, 0, errCut
	}
	known := le.Uint64(vocabulary)
	if known >= h.counts[0] {
		return nil, 0, damage(errWordID)
	}
	t.hashes, t.words = vocabulary[8:][:known*hashSize], uint32(known+1)
	return t, t.words, nil
}

func (t *trie) locateCodebooks(c *cursor) error {
	head := c.take(8)
	if c.cut {
		return errCut
	}
	probBits, backoffBits := uint64(head[1]), uint64(head[2])
	if head[0] != quantiserVersion || probBits-1 >= maxCodeBits || backoffBits-1 >= maxCodeBits {
		return damage(errors.New("its quantiser is of no known kind"))
	}
	for i := range t.levels {
		l := &t.levels[i]
		l.probBits, l.probs = probBits, c.take(floatSize<<probBits)
		if i < len(t.levels)-1 {
			l.backoffBits, l.backoffs = backoffBits, c.take(floatSize<<backoffBits)
		}
	}
	return nil
}

// wordID searches by interpolation, since hashes are spread evenly.
func (t *trie) wordID(hash uint64) (uint32, error) {
	from, to := uint64(0), uint64(t.words-1)
	for low, high := uint64(0), uint64(math.MaxUint64); from < to; {
		share := float64((hash-low)>>11) / float64((high-low)>>11+1)
		at := min(from+uint64(int64(share*float64(int64(to-from)))), to-1)
		switch h := le.Uint64(t.hashes[at*hashSize:]); {
		case h == hash:
			return uint32(at + 1), nil
		case h < low || h > high:
			return unknownID, errUnsorted
		case h < hash:
			from, low = at+1, h
		default:
			to, high = at, h
		}
	}
	return unknownID, nil
}

func (t *trie) eachWord(visit func(hash uint64, id uint32)) {
	for id := uint32(1); id < t.words; id++ {
		visit(le.Uint64(t.hashes[uint64(id-1)*hashSize:]), id)
	}
}

// unigram returns a word's weights and the range of its children.
func (t *trie) unigram(id uint32) (w weights, from, to uint64) {
	record := t.unigrams[uint64(id)*trieUnigramSize:][:2*trieUnigramSize]
	return weights{floatAt(record, 0), floatAt(record, 1)},
		le.Uint64(record[weightsSize:]), le.Uint64(record[trieUnigramSize+weightsSize:])
}

func (t *trie) extend(n int, searches []search) error {
	if n == 1 {
		for i := range searches {
			q := &searches[i]
			if q.word >= t.words {
				return errWordID
			}
			q.weights, q.node, q.end = t.unigram(q.word)
			q.found, q.extends = true, q.node != q.end
		}
		return nil
	}
	l, words := &t.levels[n-2], uint64(t.words)
	// Fetch the first record that each search will try, so that the misses overlap.
	for i := range searches {
		q := &searches[i]
		if q.node > q.end || q.end > l.count {
			return errPointer
		}
		q.peeked = l.word(interpolate(q.node, q.end, 0, words, uint64(q.word)))
	}
	for i := range searches {
		q := &searches[i]
		at, found, err := l.find(q.node, q.end, words, uint64(q.word))
		if err != nil {
			return err
		}
		if q.found, q.extends = found, false; !found {
			continue
		}
		if q.weights = l.weights(at); !l.longest {
			q.node, q.end = l.children(at)
			q.extends = q.node != q.end
		}
	}
	return nil
}

// interpolate guesses where word lies among the records from to to, whose words are
// in the half-open range low to high.
func interpolate(from, to, low, high, word uint64) uint64 {
	hi, lo := bits.Mul64(word-low, to-from)
	step, _ := bits.Div64(hi, lo, high-low)
	return from + step
}

func (t *trie) check([]uint64) error {
	for at := hashSize; at < len(t.hashes); at += hashSize {
		if le.Uint64(t.hashes[at:]) < le.Uint64(t.hashes[at-hashSize:]) {
			return errUnsorted
		}
	}
	parents := uint64(t.words)
	parent := func(i uint64) (weights, uint64, uint64) { return t.unigram(uint32(i)) }
	for i := range t.levels {
		l := &t.levels[i]
		if err := l.check(parents, parent, uint64(t.words)); err != nil {
			return err
		}
		parents, parent = l.count, func(i uint64) (weights, uint64, uint64) {
			from, to := l.children(i)
			return l.weights(i), from, to
		}
	}
	return nil
}
