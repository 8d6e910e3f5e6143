package combine

import (
	"slices"
	"strings"

	"gecrank/edit"
	"gecrank/text"
)

// Kind is a class of edit that a teacher can read. The classes of words are English.
type Kind string

// The kinds. Stored edit models name them, so they must not change their meaning.
const (
	Punctuation     Kind = "punctuation"
	Capitalisation  Kind = "capitalisation"
	Spacing         Kind = "spacing"
	WordOrder       Kind = "word order"
	Article         Kind = "article"
	Preposition     Kind = "preposition"
	Pronoun         Kind = "pronoun"
	Auxiliary       Kind = "auxiliary verb"
	WordForm        Kind = "word form"
	Spelling        Kind = "spelling"
	MissingWord     Kind = "missing word"
	UnnecessaryWord Kind = "unnecessary word"
	WordChoice      Kind = "word choice"
)

var kinds = []Kind{
	Punctuation, Capitalisation, Spacing, WordOrder, Article, Preposition, Pronoun, Auxiliary,
	WordForm, Spelling, MissingWord, UnnecessaryWord, WordChoice,
}

var closedClasses = []struct {
	kind  Kind
	words string
}{
	{Article, " a an the "},
	{Preposition, " about across after against along among around as at before behind between by during for from in inside into like of off on onto out over since through throughout to toward towards under until up upon with within without "},
	{Pronoun, " i me my mine myself you your yours yourself he him his himself she her hers herself it its itself we us our ours ourselves they them their theirs themselves this that these those who whom whose which what "},
	{Auxiliary, " am is are was were be been being have has had having do does did will would shall should can could may might must 'm 're 've 'll 'd "},
}

// KindOf classifies the replacement of original. stem gives a word's stem.
func KindOf(original, replacement []string, stem func(string) string) Kind {
	all := func(is func(string) bool) bool {
		isNot := func(token string) bool { return !is(token) }
		return !slices.ContainsFunc(original, isNot) && !slices.ContainsFunc(replacement, isNot)
	}
	switch {
	case all(text.IsPunctuation):
		return Punctuation
	case slices.EqualFunc(original, replacement, strings.EqualFold):
		return Capitalisation
	case edit.Squeeze(original) == edit.Squeeze(replacement):
		return Spacing
	case len(original) == len(replacement) && len(original) > 1 && slices.Equal(sortedLower(original), sortedLower(replacement)):
		return WordOrder
	}
	for _, class := range closedClasses {
		if all(func(token string) bool { return strings.Contains(class.words, " "+strings.ToLower(token)+" ") }) {
			return class.kind
		}
	}
	single := len(original) == 1 && len(replacement) == 1
	switch {
	case len(original) == 0:
		return MissingWord
	case len(replacement) == 0:
		return UnnecessaryWord
	case single && (stem(original[0]) == stem(replacement[0]) || original[0]+"es" == replacement[0] || original[0] == replacement[0]+"es"):
		return WordForm
	case single && edit.SameWord(original[0], replacement[0]):
		return Spelling
	}
	return WordChoice
}

func sortedLower(tokens []string) []string {
	return slices.Sorted(slices.Values(text.Tokens(strings.ToLower(text.Join(tokens)))))
}
