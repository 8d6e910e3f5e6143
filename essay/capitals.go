package essay

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"gecrank/combine"
	"gecrank/text"
)

// capitalised gives an edit the capitals that its place calls for. That can widen it by
// the word that gains or loses the first place in the sentence.
func (w writer) capitalised(e Edit) Edit {
	first := firstWord(w.source)
	if w.Tokenized || first < 0 || e.Kind == combine.Capitalisation {
		return e
	}
	if w.isShouted() {
		e.Replacement = text.Tokens(strings.ToUpper(text.Join(e.Replacement)))
		return e
	}
	if e.Start > first || !unicode.IsUpper(firstRune(w.source[first])) {
		return e
	}
	e.Replacement = slices.Clone(e.Replacement)
	switch word := firstWord(e.Replacement); {
	case word >= 0:
		e.Replacement[word] = upperFirst(e.Replacement[word])
		if lower := strings.ToLower(w.source[first]); e.End == first && w.isCommon(lower) {
			e.End, e.Replacement = e.End+1, append(e.Replacement, lower)
		}
	case e.End > first && hasWord(w.source[e.End:]):
		next := e.End + firstWord(w.source[e.End:])
		if upper := upperFirst(w.source[next]); upper != w.source[next] {
			e.End, e.Replacement = next+1, slices.Concat(e.Replacement, w.source[e.End:next], []string{upper})
		}
	}
	return e
}

// isShouted reports whether the sentence is written in capitals throughout.
func (w writer) isShouted() bool {
	const enough = 3 // words; fewer may be initials
	words := 0
	for _, token := range w.source {
		if strings.ContainsFunc(token, unicode.IsLower) {
			return false
		}
		if strings.ContainsFunc(token, unicode.IsUpper) {
			words++
		}
	}
	return words >= enough
}

// isCommon reports whether a word is no name, going by the writer's use of it nearby.
func (w writer) isCommon(lower string) bool {
	const nearby = 50 // sentences
	return lower != "i" && slices.ContainsFunc(w.Sentences[max(0, w.index-nearby):min(len(w.Sentences), w.index+nearby)], func(s Sentence) bool {
		return slices.ContainsFunc(s.Tokens, func(t text.Token) bool { return t.Text == lower })
	})
}

// upperFirst leaves alone a word such as iPhone or an address, whose case is its own.
func upperFirst(word string) string {
	r, size := utf8.DecodeRuneInString(word)
	if strings.ContainsFunc(word[size:], unicode.IsUpper) || strings.ContainsAny(word, "@/") {
		return word
	}
	return string(unicode.ToTitle(r)) + word[size:]
}

func firstRune(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}

func lastRune(s string) rune {
	r, _ := utf8.DecodeLastRuneInString(s)
	return r
}
