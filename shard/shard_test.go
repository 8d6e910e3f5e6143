package shard_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gecrank/features"
	"gecrank/internal/testutil"
	"gecrank/nbest"
	"gecrank/rerank"
	"gecrank/shard"
)

const (
	longest  = "[candidates]\nsource = false\nrespace = false\n[[feature]]\ntype = 'length'\n[weights]\nlength = 1\n"
	shortest = "[[feature]]\ntype = 'length'\n[weights]\nlength = -1\n"

	// The results include an empty line, and text that looks like a shard's own.
	lists = `{"source": "a", "hypotheses": ["a", "a b"]}
{"source": "", "hypotheses": [""]}
{"source": "#end c", "hypotheses": ["#end c"]}
{"source": "7 d", "hypotheses": ["7 d e"]}
{"source": "f", "hypotheses": ["f"]}
`
	results = "a b\n\n#end c\n7 d e\nf\n"
)

func Example() {
	const lists = `{"source": "She like cats .", "hypotheses": ["She likes cats ."]}
{"source": "He go home .", "hypotheses": ["He goes home ."]}
{"source": "I am agree .", "hypotheses": ["I agree ."]}`
	dir, _ := os.MkdirTemp("", "shards")
	defer os.RemoveAll(dir) //nolint:errcheck // it is only temporary

	model, _ := rerank.Load("nus")
	reranker, _ := model.Open(features.Environment{})
	job := shard.Job{Reranker: reranker, Render: rerank.RenderBest, Form: "best"}
	var paths []string
	for index := 1; index <= 2; index++ { // each on its own machine
		reader, _ := nbest.NewReader(strings.NewReader(lists), "lists.jsonl", nil, nbest.Options{})
		out, _ := os.CreateTemp(dir, "shard")
		if err := job.Write(out, shard.Part{Index: index, Count: 2}, reader); err != nil {
			panic(err)
		}
		out.Close()
		paths = append(paths, out.Name())
	}
	fmt.Println(shard.Join(os.Stdout, paths))
	fmt.Println(shard.Join(os.Stdout, paths[:1]))
	// Output:
	// She likes cats .
	// He goes home .
	// I agree .
	// <nil>
	// missing shards: 2/2; run their jobs, and name all 2 files
}

func tryWrite(document, lists string, index, count int) (string, error) {
	reranker := testutil.Must(testutil.Must(rerank.Parse(document, "model.toml", ".")).Open(features.Environment{}))
	reader := testutil.Must(nbest.NewReader(strings.NewReader(lists), "lists", nil, nbest.Options{}))
	var out strings.Builder
	err := shard.Job{Reranker: reranker, Render: rerank.RenderBest}.Write(&out, shard.Part{Index: index, Count: count}, reader)
	return out.String(), err
}

func write(document, lists string, index, count int) string {
	return testutil.Must(tryWrite(document, lists, index, count))
}

func join(t *testing.T, shards ...string) (string, error) {
	var paths []string
	for i, content := range shards {
		paths = append(paths, testutil.Write(t, fmt.Sprint("file", i+1), content))
	}
	var out strings.Builder
	err := shard.Join(&out, paths)
	return out.String(), err
}

func TestAnyNumberOfShardsJoins(t *testing.T) {
	for count := 1; count <= 7; count++ {
		var shards []string
		for index := count; index >= 1; index-- {
			shards = append(shards, write(longest, lists, index, count))
		}
		if got, err := join(t, shards...); got != results || err != nil {
			t.Errorf("%d shards: %q, %v", count, got, err)
		}
	}
}

// Joining subwords can leave an accent decomposed, which reading text would undo.
func TestJoinCopiesBytes(t *testing.T) {
	if got, err := join(t, write(longest, "0 ||| cafe@@ \u0301 ||| ||| 0\n", 1, 1)); got != "cafe\u0301\n" || err != nil {
		t.Errorf("%+q, %v", got, err)
	}
}

func TestFaultsAreRefusedAndNeverShiftTheOutput(t *testing.T) {
	one, two := write(longest, lists, 1, 2), write(longest, lists, 2, 2)
	fewer := strings.Join(strings.SplitAfter(lists, "\n")[:3], "")
	for _, c := range []struct {
		message string
		shards  []string
	}{
		{"missing shards: 1/2", []string{two}},
		{"10/1000000000, 11/1000000000, and 999999989 more", []string{write(longest, lists, 1, 1e9)}},
		{"file3: is shard 2/2, and so is", []string{one, two, two}},
		{"file2: is shard 1/2, and so is", []string{one, one}},
		{"file2: is shard 2/3, but", []string{one, write(longest, lists, 2, 3)}},
		{"file2: was made with another model", []string{one, write(shortest, lists, 2, 2)}},
		{"other lists or sources", []string{one, write(longest, strings.Replace(lists, "a b", "a c", 1), 2, 2)}},
		{"other lists or sources", []string{one, write(longest, fewer, 2, 2)}},
		{"other lists or sources", []string{write(longest, fewer, 1, 2), two}},
		{"file2: is empty", []string{one, ""}},
		{"file2:1: not a shard", []string{one, results}},
		{"in format 2", []string{one, strings.Replace(two, "format=1", "format=2", 1)}},
		{"file2:5: more follows", []string{one, two + two}},
		{"file2:2: sentence 4 stands where sentence 2 should", []string{one, strings.Replace(two, "2\t\n", "", 1)}},
		{"file2:4: the lines above do not match", []string{one, strings.Replace(two, "4\t7 d e\n", "4\t7 d x\n", 1)}},
		{"results for 5 of 6", []string{strings.Replace(one, "sentences=5", "sentences=6", 1), strings.Replace(two, "sentences=5", "sentences=6", 1)}},
	} {
		got, err := join(t, c.shards...)
		testutil.WantError(t, err, c.message)
		if !strings.HasPrefix(results, got) {
			t.Errorf("%s: the output %q is out of step", c.message, got)
		}
	}
}

func TestShardCutAnywhereIsRefused(t *testing.T) {
	one, two := write(longest, lists, 1, 2), write(longest, lists, 2, 2)
	for size := range len(one) - len("\n") {
		if got, err := join(t, one[:size], two); err == nil || !strings.HasPrefix(results, got) {
			t.Errorf("cut to %q: %q, %v", one[:size], got, err)
		}
	}
}

func TestFailedJobWritesNoEnd(t *testing.T) {
	// The fault is in the other shard's sentence.
	cut, err := tryWrite(longest, lists+`{"id": 9, "source": "g", "hypotheses": ["g"]}`, 1, 2)
	testutil.WantError(t, err, "list 6 has id 9")
	_, err = join(t, cut, write(longest, lists, 2, 2))
	testutil.WantError(t, err, "file1:4: shard 1/2 has no end")
}

func TestResourcesCountByContent(t *testing.T) {
	arpa := string(testutil.Must(os.ReadFile("../lm/testdata/tiny.arpa")))
	at := func(path string) string { return fmt.Sprintf("[[feature]]\ntype = 'lm'\npath = '%s'\n", path) }
	one := write(at("../lm/testdata/tiny.arpa"), lists, 1, 2)
	if _, err := join(t, one, write(at(testutil.Write(t, "copy.arpa", arpa)), lists, 2, 2)); err != nil {
		t.Error(err)
	}
	_, err := join(t, one, write(at("../testdata/formats/model1.arpa"), lists, 2, 2))
	testutil.WantError(t, err, "another model")
}

func TestStoredFormatJoins(t *testing.T) {
	var out strings.Builder
	err := shard.Join(&out, testutil.Must(filepath.Glob("../testdata/formats/shards1/*")))
	if want := string(testutil.Must(os.ReadFile("../testdata/formats/model1.out"))); err != nil || out.String() != want {
		t.Errorf("%v\n%s", err, &out)
	}
}

func FuzzJoin(f *testing.F) {
	one := write(longest, lists, 1, 2)
	f.Add(write(longest, lists, 2, 2))
	f.Fuzz(func(t *testing.T, two string) {
		if got, err := join(t, one, two); err == nil && got != results {
			t.Errorf("accepted %q", got)
		}
	})
}
