//go:build ignore

// Generate writes the sample's gold files, lists and outputs from sentences.txt.
// Its "decoder" knows the gold edits: it hides some, adds wrong ones, and ranks
// the combinations by noisy scores. Run it from the repository root:
//
//	go run testdata/sample/generate.go
package main

import (
	"cmp"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"

	"gecrank/edit"
	"gecrank/text"
)

const (
	dir        = "testdata/sample/"
	listSize   = 8
	found      = 0.85 // share of the gold edits that the decoder considers
	rightMean  = 0.15 // mean TM0 gain of a gold edit; the noise has deviation 1
	wrongMean  = -0.75
	wordWeight = -0.1 // weight of WordPenalty0 in the total; that of TM0 is 1
)

var (
	// markup matches {wrong>right:Type} or a plain token.
	markup = regexp.MustCompile(`\{([^{}>]*)>([^{}:]*):(\w+)\}|\S+`)

	escape = strings.NewReplacer("&", "&amp;", "|", "&#124;", "<", "&lt;", ">", "&gt;",
		"'", "&apos;", `"`, "&quot;", "[", "&#91;", "]", "&#93;")

	// confusions lists what the decoder may put for a word; "" deletes it.
	confusions = map[string][]string{
		"a": {"the", "an", ""}, "an": {"a", "the"}, "the": {"a", ""}, ",": {""},
		"in": {"on", "at"}, "on": {"in", "at"}, "at": {"in", "on"}, "to": {"for", ""},
		"for": {"to", "of"}, "of": {"for", "from"}, "with": {"by", "to"}, "from": {"of"},
		"is": {"are", "was"}, "are": {"is"}, "was": {"were", "is"}, "were": {"was"},
		"has": {"have"}, "have": {"has", "had"}, "do": {"does"}, "does": {"do"},
		"their": {"there"}, "than": {"then"}, "too": {"to"},
	}
)

type sentence struct {
	source []string
	edits  []edit.Edit
	types  []string // one for each edit
}

// An option is an edit that the decoder considers, with its effect on TM0.
type option struct {
	edit.Edit
	gain float64
}

type hypothesis struct {
	tokens    []string
	tm, total float64
}

type decoder struct {
	rng   *rand.Rand
	known map[string]bool // the words of the corrected sentences
}

func main() {
	log.SetFlags(0)
	data, err := os.ReadFile(dir + "sentences.txt")
	if err != nil {
		log.Fatalf("%v; run this from the repository root", err)
	}
	d := decoder{rand.New(rand.NewPCG(1, 1)), map[string]bool{}}
	var all []sentence
	for line := range strings.Lines(string(data)) {
		s, err := parse(line)
		if err != nil {
			log.Fatalf("%ssentences.txt:%d: %v", dir, len(all)+1, err)
		}
		all = append(all, s)
		for _, word := range edit.Apply(s.source, s.edits) {
			d.known[word] = true
		}
	}
	d.rng.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })

	train, tune, test := all[:150], all[150:320], all[320:]
	write("train.m2", train, m2)
	write("train.nbest", train, d.nbest)
	write("tune.m2", tune, m2)
	write("tune.nbest", tune, d.nbest)
	write("test.m2", test, m2)
	write("test.nbest", test, d.nbest)
	write("test.src", test, func(_ int, s sentence) string { return text.Join(s.source) + "\n" })
	for _, system := range []string{"a", "b", "c"} {
		write("systems/"+system+".tune.txt", tune, d.best)
		write("systems/"+system+".test.txt", test, d.best)
	}
}

func parse(line string) (sentence, error) {
	var s sentence
	for _, m := range markup.FindAllStringSubmatch(line, -1) {
		if m[3] == "" {
			if strings.ContainsAny(m[0], "{>}") {
				return s, fmt.Errorf("%q is not of the form {wrong>right:Type}", m[0])
			}
			s.source = append(s.source, m[0])
			continue
		}
		start := len(s.source)
		s.source = append(s.source, text.Tokens(m[1])...)
		s.edits = append(s.edits, edit.Edit{Start: start, End: len(s.source), Replacement: text.Tokens(m[2])})
		s.types = append(s.types, m[3])
	}
	if len(s.source) < 2 {
		return s, fmt.Errorf("%q is too short for a sentence", line)
	}
	return s, nil
}

func write(name string, sentences []sentence, format func(id int, s sentence) string) {
	var out []byte
	for id, s := range sentences {
		out = append(out, format(id, s)...)
	}
	if err := os.WriteFile(dir+name, out, 0o644); err != nil {
		log.Fatal(err)
	}
}

func m2(_ int, s sentence) string {
	const line = "A %d %d|||%s|||%s|||REQUIRED|||-NONE-|||0\n"
	block := "S " + text.Join(s.source) + "\n"
	for i, e := range s.edits {
		block += fmt.Sprintf(line, e.Start, e.End, s.types[i], text.Join(e.Replacement))
	}
	if len(s.edits) == 0 {
		block += fmt.Sprintf(line, -1, -1, "noop", "-NONE-")
	}
	return block + "\n"
}

// search scores every subset of the options, and returns the best first.
func (d decoder) search(s sentence) []hypothesis {
	options := d.options(s)
	var all []hypothesis
	for subset := range 1 << len(options) {
		var edits []edit.Edit
		tm := -6 - 0.3*float64(len(s.source)) + 0.1*d.rng.NormFloat64()
		for i, o := range options {
			if subset>>i&1 == 1 {
				edits = append(edits, o.Edit)
				tm += o.gain
			}
		}
		tokens := edit.Apply(s.source, edits)
		all = append(all, hypothesis{tokens, tm, tm - wordWeight*float64(len(tokens))})
	}
	slices.SortStableFunc(all, func(a, b hypothesis) int { return cmp.Compare(b.total, a.total) })
	return all
}

// best is a system's one output. Each search draws anew, so systems err independently.
func (d decoder) best(_ int, s sentence) string { return text.Join(d.search(s)[0].tokens) + "\n" }

// nbest formats the best distinct texts.
func (d decoder) nbest(id int, s sentence) string {
	var list string
	seen := map[string]bool{}
	for _, h := range d.search(s) {
		if t := text.Join(h.tokens); !seen[t] && len(seen) < listSize {
			seen[t] = true
			list += fmt.Sprintf("%d ||| %s ||| TM0= %.3f WordPenalty0= %d ||| %.3f\n",
				id, escape.Replace(t), h.tm, -len(h.tokens), h.total)
		}
	}
	return list
}

// options returns most of the gold edits and up to three wrong ones, which
// start at different tokens.
func (d decoder) options(s sentence) []option {
	var options []option
	for _, e := range s.edits {
		if d.rng.Float64() < found {
			options = append(options, option{e, rightMean + d.rng.NormFloat64()})
		}
	}
	limit := len(options) + 2 + d.rng.IntN(2)
	// The first token and the final stop are left alone.
	for _, i := range d.rng.Perm(len(s.source) - 2) {
		e, ok := d.mistake(s.source, i+1)
		if ok && len(options) < limit && !slices.ContainsFunc(s.edits, e.Equal) {
			options = append(options, option{e, wrongMean + d.rng.NormFloat64()})
		}
	}
	return options
}

// mistake may propose a plausible change to source[i], or an insertion before it.
func (d decoder) mistake(source []string, i int) (edit.Edit, bool) {
	word := source[i]
	choices := slices.Clone(confusions[word])
	if len(choices) == 0 && len(word) > 3 {
		stem := strings.TrimSuffix(word, "s")
		for _, form := range []string{stem, stem + "s", stem + "ed", stem + "ing", stem + "ly"} {
			if form != word && d.known[form] {
				choices = append(choices, form)
			}
		}
	}
	end := i + 1
	switch p := d.rng.Float64(); {
	case len(choices) > 0:
	case p < 0.15 && len(word) > 5:
		choices = []string{word[:3] + word[4:]}
	case p < 0.4 && len(word) > 3 && confusions[source[i-1]] == nil:
		choices, end = []string{"the", ","}, i
	default:
		return edit.Edit{}, false
	}
	return edit.Edit{Start: i, End: end, Replacement: text.Tokens(choices[d.rng.IntN(len(choices))])}, true
}
