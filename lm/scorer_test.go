package lm

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gecrank/internal/files"
	"gecrank/internal/parallel"
	"gecrank/internal/realdata"
	"gecrank/internal/testutil"
)

const bigrams = `\data\
ngram 1=5
ngram 2=3

\1-grams:
-2	<unk>	0
-99	<s>	-0.5
-1	</s>
-0.75	a	-0.25
-1.5	b	0

\2-grams:
-0.125	<s> a
-0.375	a b
-0.0625	b </s>

\end\
`

func TestScoreByHand(t *testing.T) {
	scorer := read(t, bigrams).NewScorer()
	for sentence, want := range map[string]Score{
		"a b": {-0.125 - 0.375 - 0.0625, 0, 3},
		"b a": {(-0.5 - 1.5) - 0.75 + (-0.25 - 1), 0, 0},
		"a z": {-0.125 + (-0.25 - 2) - 1, 1, 1},
		"":    {-0.5 - 1, 0, 0},
	} {
		if got := testutil.Must(scorer.Sentence(strings.Fields(sentence))); got != want {
			t.Errorf("%q scores %+v, want %+v", sentence, got, want)
		}
	}
	testutil.Must(scorer.Sentence([]string{"a", "z"}))
	if want := []WordScore{{-0.125, 2, false}, {-2.25, 1, true}, {-1, 1, false}}; !slices.Equal(scorer.Words(), want) {
		t.Errorf("words %v, want %v", scorer.Words(), want)
	}
	totals := Sum(scorer.Words())
	if totals.Perplexity() != math.Pow(10, 3.375/3) || totals.KnownPerplexity() != math.Pow(10, 1.125/2) {
		t.Errorf("perplexities %v and %v", totals.Perplexity(), totals.KnownPerplexity())
	}
}

// The models are of orders 1 to 9, and each sentence is an edit of the one before.
func TestScorerAgreesWithTheDefinitionWhateverCameBefore(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 180 {
		slow := randomModel(random, 1+i%9, i%2 == 0)
		m := read(t, slow.arpa())
		scorers := []*Scorer{m.NewScorer(), read(t, compiled(t, m)).NewScorer()}
		var tokens []string
		for range 60 {
			from := random.IntN(len(tokens) + 1)
			insert := randomSentence(random)
			tokens = slices.Replace(tokens, from, from+random.IntN(len(tokens)-from+1), insert[:random.IntN(len(insert)+1)]...)
			fresh := testutil.Must(m.NewScorer().Sentence(tokens))
			if want := slow.sentence(tokens); fresh.LogProb != want { // the weights are exact in binary
				t.Fatalf("%q scores %v, want %v, under\n%s", tokens, fresh.LogProb, want, slow.arpa())
			}
			for _, scorer := range scorers {
				if got := testutil.Must(scorer.Sentence(tokens)); got != fresh {
					t.Fatalf("%q scores %+v after other sentences, and %+v alone", tokens, got, fresh)
				}
			}
		}
	}
}

type countingLayout struct {
	layout
	lookUps int
}

func (c *countingLayout) extend(n int, searches []search) error {
	c.lookUps += len(searches)
	return c.layout.extend(n, searches)
}

func TestSharedNgramsAreNotLookedUpAgain(t *testing.T) {
	m := open(t, "testdata/tiny.arpa")
	counter := &countingLayout{layout: m.layout}
	m.layout = counter
	scorer, tokens := m.NewScorer(), strings.Fields(strings.Repeat("She walks to school every day . ", 20))
	testutil.Must(scorer.Sentence(tokens))
	counter.lookUps, tokens[71] = 0, "goes"
	testutil.Must(scorer.Sentence(tokens))
	if limit := m.order * m.order; counter.lookUps == 0 || counter.lookUps > limit {
		t.Errorf("one changed word took %d look-ups, want 1 to %d", counter.lookUps, limit)
	}
}

func TestScoringAllocatesNothing(t *testing.T) {
	a, b := strings.Fields("She walks to the naïve café every day ."), strings.Fields("I have two cats")
	for _, name := range []string{"tiny.arpa", "tiny.probing", "tiny.trie-qa"} {
		scorer := open(t, "testdata/"+name).NewScorer()
		if n := testing.AllocsPerRun(10, func() { testutil.Must(scorer.Sentence(a)); testutil.Must(scorer.Sentence(b)) }); n > 0 {
			t.Errorf("%s: %v allocations", name, n)
		}
	}
}

func TestModelIsSharedBetweenGoroutines(t *testing.T) {
	m, sentences := open(t, "testdata/tiny.trie"), queries()
	want := testutil.Must(scoreAll(m, sentences))
	parallel.For(16, func(int) {
		if got := testutil.Must(scoreAll(m, sentences)); !slices.Equal(got, want) || m.Fingerprint() == "" {
			t.Errorf("scores %v, want %v", got, want)
		}
	})
}

func TestReferenceScores(t *testing.T) {
	sentences := testutil.Must(files.ReadLines(realdata.Path(t, "gold/conll14.src")))
	rows := testutil.Must(files.ReadLines(realdata.Path(t, "reference/lm.conll14.tsv")))[1:]
	for name, column := range map[string]int{
		"native.arpa.gz": 0, "kenlm/small.arpa": 1, "kenlm/small.probing": 1, "kenlm/small.trie": 1,
		"kenlm/small.trie-a22": 1, "kenlm/small.trie-q8": 2, "kenlm/small.trie-q8-a22": 2,
	} {
		scorer := open(t, realdata.Path(t, "lm/"+name)).NewScorer()
		for i, sentence := range sentences {
			testutil.Must(scorer.Sentence(strings.Fields(sentence)))
			var total float32 // summed as KenLM sums, the words' scores must agree to the bit
			for _, w := range scorer.Words() {
				total += w.LogProb
			}
			if want := testutil.Must(strconv.ParseFloat(strings.Fields(rows[i])[column], 32)); float64(total) != want {
				t.Fatalf("%s: line %d scores %v, want %v", name, i+1, total, want)
			}
		}
	}
}
