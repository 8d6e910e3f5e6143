package subword

import (
	"strings"
	"sync"
	"unicode"

	"github.com/sugarme/tokenizer"
	"github.com/sugarme/tokenizer/model/wordpiece"
	"github.com/sugarme/tokenizer/normalizer"
	"github.com/sugarme/tokenizer/pretokenizer"
	"github.com/sugarme/tokenizer/util"
	"golang.org/x/text/unicode/norm"
)

const unknownPiece = "[UNK]"

func (t *Tokenizer) useWordPiece(normalizing map[string]any) error {
	if _, err := t.ID(unknownPiece); err != nil {
		return err
	}
	model, err := wordpiece.New(t.ids, util.NewParams(nil))
	if err != nil {
		return err
	}
	lower := normalizing["lowercase"] == true
	strip := normalizing["strip_accents"] == true || lower && normalizing["strip_accents"] == nil
	library := tokenizer.NewTokenizer(model)
	library.WithNormalizer(normalizer.NewBertNormalizer(normalizing["clean_text"] != false, lower, normalizing["handle_chinese_chars"] != false, false))
	library.WithPreTokenizer(pretokenizer.NewBertPreTokenizer())
	var mutex sync.Mutex // the library promises nothing about concurrency
	t.encode = func(raw string) ([]int, error) {
		if strip { // which the library does without decomposing first
			raw = strings.Map(func(r rune) rune {
				if unicode.Is(unicode.Mn, r) {
					return -1
				}
				return r
			}, norm.NFD.String(raw))
		}
		if !strings.ContainsFunc(raw, func(r rune) bool { return unicode.IsPrint(r) && r != ' ' && r != unicode.ReplacementChar }) {
			return nil, nil // the library panics where nothing is left
		}
		mutex.Lock()
		defer mutex.Unlock()
		encoding, err := library.EncodeSingle(raw, false)
		if err != nil {
			return nil, err
		}
		return encoding.Ids, nil
	}
	return nil
}
