package subword

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/pkoukk/tiktoken-go"
	"github.com/sugarme/tokenizer/pretokenizer"
)

// gpt2Words is GPT-2's pattern for the stretches within which bytes merge.
const gpt2Words = `'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+`

// merge is the piece that two make. Files give them as "a b" or as ["a", "b"].
type merge string

func (m *merge) UnmarshalJSON(data []byte) error {
	var pair [2]string
	var target any = &pair[0]
	if data[0] == '[' {
		target = &pair
	}
	err := json.Unmarshal(data, target)
	*m = merge(strings.Replace(pair[0], " ", "", 1) + pair[1])
	return err
}

// useBPE merges with tiktoken, because sugarme/tokenizer breaks ties between equal pairs
// wrongly and cuts "2000" in two. tiktoken numbers pieces by the order of merging, which
// RoBERTa's ids do not follow.
func (t *Tokenizer) useBPE(merges []merge) error {
	var pieces []string
	for b := range 256 {
		pieces = append(pieces, pretokenizer.BytesChar[byte(b)])
	}
	for _, m := range merges {
		pieces = append(pieces, string(m))
	}
	ranks, ids := make(map[string]int, len(pieces)), make([]int, len(pieces))
	for rank, piece := range pieces {
		var known bool
		if ids[rank], known = t.ids[piece]; !known {
			return fmt.Errorf("the vocabulary lacks the piece %q", piece)
		}
		var raw []byte
		for _, r := range piece {
			raw = append(raw, pretokenizer.CharBytes[string(r)])
		}
		ranks[string(raw)] = rank
		if word, starts := strings.CutPrefix(string(raw), " "); starts && word != "" {
			t.Words = append(t.Words, word)
		}
	}
	core, err := tiktoken.NewCoreBPE(ranks, nil, gpt2Words)
	if err != nil {
		return err
	}
	merger := tiktoken.NewTiktoken(core, nil, nil)
	t.encode = func(raw string) ([]int, error) {
		encoded := merger.EncodeOrdinary(raw)
		for i, rank := range encoded {
			encoded[i] = ids[rank]
		}
		return encoded, nil
	}
	return nil
}
