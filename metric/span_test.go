package metric_test

import (
	"strings"
	"testing"

	"gecrank/gold"
	"gecrank/internal/testutil"
	"gecrank/metric"
)

// spanCorpus has a sentence for each argument, whose edits are written as
// "start end,type,correction,annotator" with semicolons between.
func spanCorpus(sentences ...string) *gold.Corpus {
	var m2 string
	for _, edits := range sentences {
		m2 += "\nS a b c d\n"
		for e := range strings.FieldsFuncSeq(edits, func(r rune) bool { return r == ';' }) {
			f := strings.Split(e, ",")
			m2 += "A " + strings.Join([]string{f[0], f[1], f[2], "REQUIRED", "-NONE-", f[3]}, "|||") + "\n"
		}
	}
	return testutil.Must(gold.ReadM2(strings.NewReader(m2), "test.m2"))
}

func TestSpanModes(t *testing.T) {
	for name, c := range map[string]struct {
		hypothesis, reference string
		want                  [4][3]int // correct, proposed and gold, by mode
	}{
		"other type":       {"0 1,X,x,0", "0 1,Y,x,0", [4][3]int{{1, 1, 1}, {0, 1, 1}, {1, 1, 1}, {1, 1, 1}}},
		"other correction": {"0 1,X,y,0", "0 1,X,x,0", [4][3]int{{0, 1, 1}, {0, 1, 1}, {1, 1, 1}, {1, 1, 1}}},
		"other span":       {"1 1,X,x,0", "0 3,X,x,0", [4][3]int{{0, 1, 1}, {0, 1, 1}, {0, 1, 1}, {1, 1, 3}}},
		"uncorrected":      {"0 1,X,x,0", "0 1,UNK,a,0", [4][3]int{{0, 1, 0}, {0, 1, 0}, {1, 1, 1}, {1, 1, 1}}},
		"noop":             {"-1 -1,noop,-NONE-,0", "-1 -1,noop,-NONE-,0", [4][3]int{}},
		"listed twice":     {"1 1,X,x,0", "1 1,X,x,0;1 1,X,x,0", [4][3]int{{1, 1, 1}, {1, 1, 1}, {1, 1, 1}, {1, 1, 1}}},
		"one token twice":  {"1 1,X,x,0", "1 1,X,x,0;1 2,X,y,0", [4][3]int{{1, 1, 2}, {1, 1, 2}, {1, 1, 2}, {2, 2, 2}}},
		"best pair":        {"0 1,X,x,0;2 3,X,y,1", "3 4,X,z,0;2 3,X,y,1", [4][3]int{{1, 1, 1}, {1, 1, 1}, {1, 1, 1}, {1, 1, 1}}},
		"fewer misses":     {"0 1,X,x,0", "1 2,X,y,0;2 3,X,y,0;3 4,X,y,1", [4][3]int{{0, 1, 1}, {0, 1, 1}, {0, 1, 1}, {0, 1, 1}}},
	} {
		for mode, want := range c.want {
			span := metric.Span{Mode: metric.SpanMode(mode), Beta: 0.5}
			if got := testutil.Must(span.Score(spanCorpus(c.hypothesis), spanCorpus(c.reference))); [3]int{got.Correct, got.Proposed, got.Gold} != want {
				t.Errorf("%s, %s: %+v, want %v", name, span.Signature(), got, want)
			}
		}
	}
}

// Proposing nothing in the last sentence gives the better F, but not within four
// decimals, and then the annotator with a true positive wins.
func TestSpanChoosesByRoundedF(t *testing.T) {
	const n = 30000
	hypothesis, reference := spanCorpus("0 1,X,x,0", "-1 -1,noop,,0;0 1,X,x,1;1 2,X,y,1"), spanCorpus("0 1,X,x,0", "-1 -1,noop,,0;0 1,X,x,1")
	for _, c := range []*gold.Corpus{hypothesis, reference} {
		last := c.Sentences[1]
		for c.Sentences = c.Sentences[:1]; len(c.Sentences) < n; {
			c.Sentences = append(c.Sentences, c.Sentences[0])
		}
		c.Sentences = append(c.Sentences, last)
	}
	want := metric.Counts{Correct: n + 1, Proposed: n + 2, Gold: n + 1}
	if got := testutil.Must(metric.Span{Beta: 0.5}.Score(hypothesis, reference)); got != want {
		t.Errorf("%+v, want %+v", got, want)
	}
}

func TestSpanRefusesOtherSources(t *testing.T) {
	other := spanCorpus("", "")
	other.Sentences[1].Source[0] = "A"
	for want, hypothesis := range map[string]*gold.Corpus{
		"test.m2: 1 sentences, but test.m2 has 2":                     spanCorpus(""),
		"test.m2:4: source sentence 2 differs from that at test.m2:4": other,
	} {
		if _, err := (metric.Span{Beta: 0.5}).Score(hypothesis, spanCorpus("", "")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}
}
