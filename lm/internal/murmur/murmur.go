// Package murmur is MurmurHash64A with seed 0, by which KenLM's files know words.
package murmur

const multiplier = 0xc6a4a7935bd1e995

// Sum returns the hash of word.
func Sum(word string) uint64 {
	h := uint64(len(word)) * multiplier
	for ; len(word) >= 8; word = word[8:] {
		k := (load32(word) | load32(word[4:])<<32) * multiplier
		h = (h ^ (k^k>>47)*multiplier) * multiplier
	}
	// Overlapping loads gather the tail without a loop, whose length the processor
	// would mispredict for nearly every word.
	switch n := len(word); {
	case n >= 4:
		h = (h ^ (load32(word) | load32(word[n-4:])<<(8*(n-4)&63))) * multiplier
	case n > 0:
		h = (h ^ (uint64(word[0]) | uint64(word[n/2])<<(8*(n/2)&63) | uint64(word[n-1])<<(8*(n-1)&63))) * multiplier
	}
	return Mix(h)
}

// Mix is the hash's last step, which spreads every bit of h over the result.
func Mix(h uint64) uint64 {
	h = (h ^ h>>47) * multiplier
	return h ^ h>>47
}

func load32(s string) uint64 {
	_ = s[3]
	return uint64(uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24)
}
