package murmur

import "testing"

func TestKnownHashes(t *testing.T) {
	for word, want := range map[string]uint64{
		"<s>": 0x00758639bd217e70, "</s>": 0x6be0737df1f76c0a, "the": 0xa43b27ac1ae5a22b, "information": 0x88055b075c391efa,
	} {
		if got := Sum(word); got != want {
			t.Errorf("Sum(%q) = %#x, want %#x", word, got, want)
		}
	}
}
