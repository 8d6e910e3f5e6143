package essay

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"gecrank/combine"
	"gecrank/gold"
	"gecrank/text"
)

// Form is a way of writing corrected essays.
type Form string

// The forms.
const (
	Text  Form = "text"  // the input with its essays corrected
	Diff  Form = "diff"  // the essays with their edits marked
	Edits Form = "jsonl" // an object for each essay
	M2    Form = "m2"
)

var extensions = map[Form]string{Diff: ".diff", Edits: ".edits.jsonl", M2: ".m2"}

// Output says how a batch is written.
type Output struct {
	Form     Form
	Terminal bool // it is for one, which must not obey the essays' control characters
	Colour   bool // in a diff
	Headings bool // a diff names every essay, and not only the rows of a table
}

// opening is what a file starts with.
func (o Output) opening(mark encoding) string {
	if o.Form == Text && !o.Terminal {
		return string(mark)
	}
	return ""
}

func (o Output) render(r *record, mark encoding) (output string, err error) {
	switch {
	case o.Form == Text && !o.Terminal:
		return mark.encode(r.text())
	case o.Form == Text:
		output = r.text()
	case r.Essay == nil:
	case o.Form == Diff:
		return o.diff(r.Essay), nil
	case o.Form == Edits:
		output, err = r.Essay.json()
	case o.Form == M2:
		output, err = r.Essay.m2()
	default:
		err = fmt.Errorf("there is no form of output called %q", o.Form)
	}
	return o.shown(output), err
}

func (o Output) shown(s string) string {
	if o.Terminal {
		return Printable(s)
	}
	return s
}

// Printable replaces the characters that a terminal would obey, but for tabs and line ends.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\r' || r == '\n':
			return '\n'
		case r != '\t' && unicode.IsControl(r):
			return utf8.RuneError
		}
		return r
	}, strings.ReplaceAll(s, "\r\n", "\n"))
}

// diff marks edits as git diff --word-diff does. The marks stay beside the colours, which
// not everyone can tell apart.
func (o Output) diff(e *Essay) string {
	var diff strings.Builder
	mark := func(colour, opening, s, closing string) {
		if s != "" && o.Colour {
			diff.WriteString("\x1b[" + colour + "m" + opening + o.shown(s) + closing + "\x1b[0m")
		} else if s != "" {
			diff.WriteString(opening + o.shown(s) + closing)
		}
	}
	const bold, red, green = "1", "31", "32"
	if o.Headings || e.Line > 0 && !e.Tokenized {
		mark(bold, "== ", e.Name, "")
		diff.WriteByte('\n')
	}
	done := 0
	for _, c := range e.allChanges() {
		diff.WriteString(o.shown(e.Text[done:c.Start]))
		mark(red, "[-", e.Text[c.Start:c.End], "-]")
		mark(green, "{+", c.Text, "+}")
		done = c.End
	}
	if diff.WriteString(o.shown(e.Text[done:])); !strings.HasSuffix(diff.String(), "\n") {
		diff.WriteByte('\n')
	}
	return diff.String()
}

// Offsets count Unicode code points of the source, from 0.
type jsonEssay struct {
	File      string         `json:"file"`
	Line      int            `json:"line,omitempty"`
	Name      string         `json:"name"`
	Source    string         `json:"source"`
	Corrected string         `json:"corrected"`
	Edits     []jsonEdit     `json:"edits"`
	Sentences []jsonSentence `json:"sentences"`
}

type jsonEdit struct {
	Start       int          `json:"start"`
	End         int          `json:"end"`
	Original    string       `json:"original"`
	Replacement string       `json:"replacement"`
	Kind        combine.Kind `json:"kind"`
	Confidence  float64      `json:"confidence"`
}

type jsonSentence struct {
	Start     int      `json:"start"`
	End       int      `json:"end"`
	Quality   *float64 `json:"quality,omitempty"`
	Unchecked string   `json:"unchecked,omitempty"`
}

// json writes an object for the essay, or for each line of tokenised text.
func (e *Essay) json() (string, error) {
	var lines strings.Builder
	if !e.Tokenized {
		err := newEncoder(&lines).Encode(e.object())
		return lines.String(), err
	}
	for i, s := range e.Sentences {
		line := NewTokenized([][]string{s.Source()})
		s.Tokens = line.Sentences[0].Tokens
		line.File, line.Line, line.Name = e.File, e.Line+i, e.place(i)
		line.Text, line.Sentences[0] = strings.TrimSuffix(line.Text, "\n"), s
		if err := newEncoder(&lines).Encode(line.object()); err != nil {
			return "", err
		}
	}
	return lines.String(), nil
}

func (e *Essay) object() jsonEssay {
	object := jsonEssay{e.File, e.Line, e.Name, e.Text, e.Corrected(), []jsonEdit{}, []jsonSentence{}}
	at, characters := 0, 0
	offset := func(to int) int { // they ascend
		at, characters = to, characters+utf8.RuneCountInString(e.Text[at:to])
		return characters
	}
	for i, s := range e.Sentences {
		if len(s.Tokens) == 0 {
			continue
		}
		sentence := jsonSentence{Start: offset(s.Tokens[0].Start), Unchecked: s.Unchecked}
		for _, c := range e.Changes(i) {
			object.Edits = append(object.Edits, jsonEdit{offset(c.Start), offset(c.End), e.Text[c.Start:c.End], c.Text, c.Edit.Kind, c.Edit.Confidence})
		}
		if sentence.End = offset(s.Tokens[len(s.Tokens)-1].End); s.Estimated {
			sentence.Quality = &s.Quality
		}
		object.Sentences = append(object.Sentences, sentence)
	}
	return object
}

// m2 leaves out a sentence that is too long for any command to read.
func (e *Essay) m2() (string, error) {
	corpus := gold.Corpus{Name: e.File}
	for i, s := range e.Sentences {
		var annotation gold.Annotation
		for _, c := range e.Changes(i) {
			annotation.Edits = append(annotation.Edits, gold.Edit{Edit: c.Edit.Edit, Type: string(c.Edit.Kind)})
		}
		if len(s.Tokens) <= text.MaxTokens {
			corpus.Sentences = append(corpus.Sentences, gold.Sentence{Source: s.Source(), Annotations: []gold.Annotation{annotation}, Line: e.Line})
		}
	}
	var m2 strings.Builder
	err := corpus.WriteM2(&m2)
	return m2.String(), err
}
