package rerank_test

import (
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"gecrank/features"
	"gecrank/internal/testutil"
	"gecrank/nbest"
	"gecrank/rerank"
	"gecrank/text"
)

const twoLists = "0 ||| He goes . ||| F0= -1 a_b= 1 ||| -1\n0 ||| He went home . ||| F0= -2 ||| -2\n1 ||| It is . ||| F0= -1 ||| -1"

// rerankTwo puts lists through every form of output. Whatever they or the model hold, the
// result is an error or one best line for each of the two sources.
func rerankTwo(t *testing.T, r *rerank.Reranker, lists string) {
	for i, render := range []rerank.Renderer{rerank.RenderBest, rerank.RenderNBest, rerank.RenderFeatures, rerank.RenderJSON, rerank.RenderM2, rerank.RenderExplanation} {
		sources := nbest.SourcesOf("src", [][]string{text.Tokens("He go ."), text.Tokens("It are .")})
		reader, err := nbest.NewReader(strings.NewReader(lists), "list", sources, nbest.Options{Depth: 2, AllowMissing: true, Overlong: func(error) {}})
		var out strings.Builder
		if err != nil || r.Stream(reader, render, &out) != nil {
			return
		}
		if i == 0 && strings.Count(out.String(), "\n") != 2 {
			t.Fatalf("two sources gave %q", &out)
		}
	}
}

func FuzzLists(f *testing.F) {
	for _, seed := range []string{
		twoLists, "H-1\t-1\tIt is .\nS-0\tHe go .\nH-0\t-1\tHe go@@ es .", "He goes .\t-1\n\t-2\nIt is .\t-1\nIt 's\t-3",
		"0 ||| He goes . ||| system.a= 1 system.b= 0 ||| 1\n0 ||| He go ||| system.a= 0 system.b= 1 source.added= 1 ||| 1",
		`{"id":1,"hypotheses":[{"text":"It is .","rank":4294967295},{"text":"It","added":true}]}`,
	} {
		f.Add(seed)
	}
	r := testutil.Must(testutil.Must(rerank.Load(rerank.BestPreset)).Open(features.Environment{}))
	f.Fuzz(func(t *testing.T, lists string) { rerankTwo(t, r, lists) })
}

func FuzzModelFile(f *testing.F) {
	f.Add(fewestEdits + "[sparse]\na.b = 1\n[tuned]\nseed = 1")
	f.Add("candidates.recombine = true\n[[feature]]\ntype = 'confidence'\n[[edit_model.curve]]\nname = 'support'\nknots = [0.0, 1.0]\nvalues = [-1.0, 1.0]")
	path := filepath.Join(f.TempDir(), "again.toml")
	f.Fuzz(func(t *testing.T, document string) {
		model, err := rerank.Parse(document, "model.toml", ".")
		if err != nil || len(model.Paths()) > 0 {
			return
		}
		testutil.Must(0, model.Save(path))
		if again, err := rerank.Load(path); err != nil || !maps.Equal(again.Weights, model.Weights) {
			t.Fatalf("%v after saving %q", err, document)
		}
		if r, err := model.Open(features.Environment{}); err == nil {
			rerankTwo(t, r, twoLists)
		}
	})
}

func FuzzMosesWeights(f *testing.F) {
	f.Add("1 2 3 4")
	f.Add("[weight]\nF0= 1 # one\nEditOps0= 2 3 4\nWordPenalty0= -6\nTM0= 1 2")
	f.Fuzz(func(t *testing.T, content string) {
		if strings.Contains(content, "weight-file") {
			return // it would name any file of this machine
		}
		weights, err := rerank.ReadMosesWeights(testutil.Write(t, "weights", content))
		if err != nil {
			return
		}
		for _, given := range [][]string{nil, {"F0", "total"}} {
			model := testutil.Must(rerank.Load("nus"))
			if _, err := model.Import(weights, given); err == nil && len(model.Weights) == 0 {
				t.Fatalf("%q gives neither a weight nor an error", content)
			}
		}
	})
}
