package lm

import "math"

const (
	// signBit, in a stored probability, says that no longer n-gram ends with this
	// one. The value itself is never positive.
	signBit = 1 << 31
	// deadEnd is the back-off -0.0, which says that no longer n-gram starts with this one.
	deadEnd = signBit
)

// Sizes in bytes.
const (
	idSize      = 4
	floatSize   = 4
	weightsSize = 2 * floatSize
)

// probing is KenLM's layout of one hash table per order. ARPA files are read into it.
type probing struct {
	vocabulary   table // from a word's hash to its id
	words        uint32
	unigrams     []byte // by id
	unigramWidth uint64
	tables       []table // for orders 2 and up; the last has no back-offs
}

// extendKey turns the key of an n-gram into that of word followed by it. The key
// of a unigram is its id.
func extendKey(key uint64, word uint32) uint64 {
	return key*8978948897894561157 ^ (uint64(word)+1)*17894857484156487943
}

func (p *probing) wordID(hash uint64) (uint32, error) {
	offset, found := p.vocabulary.seek(hash, p.vocabulary.home(hash))
	if !found {
		if p.vocabulary.keyAt(offset) != 0 {
			return unknownID, errTableFull
		}
		return unknownID, nil
	}
	return le.Uint32(p.vocabulary.data[offset+keySize:]), nil
}

func (p *probing) eachWord(visit func(hash uint64, id uint32)) {
	for hash, id := range p.vocabulary.all {
		visit(hash, le.Uint32(id))
	}
}

func (p *probing) unigram(id uint32) []byte {
	return p.unigrams[uint64(id)*p.unigramWidth:][:weightsSize]
}

func (p *probing) extend(n int, searches []search) error {
	longest := n == len(p.tables)+1
	if n == 1 {
		for i := range searches {
			q := &searches[i]
			if q.word >= p.words {
				return errWordID
			}
			q.node = uint64(q.word)
			q.take(p.unigram(q.word), longest)
		}
		return nil
	}
	t := &p.tables[n-2]
	// No branch in this loop depends on what it loads, so the loads overlap.
	for i := range searches {
		q := &searches[i]
		q.node = extendKey(q.node, q.word)
		q.end = t.home(q.node)
		q.peeked = t.keyAt(q.end)
	}
	for i := range searches {
		q := &searches[i]
		offset, found := t.seek(q.node, q.end)
		if q.found = found; found {
			q.take(t.data[offset+keySize:], longest)
		} else if t.keyAt(offset) != 0 {
			return errTableFull
		}
	}
	return nil
}

// take records the stored value of the n-gram that q has found.
func (q *search) take(value []byte, longest bool) {
	prob := le.Uint32(value)
	q.found, q.extends = true, false
	q.prob, q.backoff = math.Float32frombits(prob|signBit), 0
	if !longest {
		q.extends = prob&signBit == 0
		q.backoff = math.Float32frombits(le.Uint32(value[floatSize:]))
	}
}
