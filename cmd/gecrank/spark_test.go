package main

import (
	"flag"
	"os"
	"os/exec"
	"strings"
	"testing"

	"gecrank/internal/testutil"
)

var withSpark = flag.Bool("spark", false, "also run the tests that need spark-submit")

func TestSparkJob(t *testing.T) {
	if !*withSpark {
		t.Skip("make test-spark runs this")
	}
	const (
		first  = `{"id": 0, "source": "café", "hypotheses": ["cafés"]}` + "\n"
		second = `{"id": 1, "source": "b", "hypotheses": [""]}` + "\n"
		third  = `{"id": 2, "source": "c", "hypotheses": ["c d"]}` + "\n"
	)
	for name, c := range map[string]struct{ lists, output, message string }{
		"any order with empty partitions and results": {third + first + "\n" + second, "cafés\n\nc d\n", ""},

		"missing list":  {first + third, "earlier", "no list has id 1"},
		"doubled list":  {first + second + second + third, "earlier", "two lists have id 1"},
		"gecrank fails": {first + `{"id": 1, "source": "b", "hypotheses": []}`, "earlier", "no list for sentence 2"},
	} {
		t.Run(name, func(t *testing.T) {
			out := testutil.Write(t, "out", "earlier")
			log, err := exec.Command("spark-submit", "--master", "local[2]", "../../scripts/spark_job.py", "--partitions", "5",
				testutil.Write(t, "lists.jsonl", c.lists), out, "gecrank", "rerank", "--model", "nus").CombinedOutput()
			if (err != nil) != (c.message != "") || !strings.Contains(string(log), c.message) {
				t.Errorf("%v, want the message %q\n%s", err, c.message, log)
			}
			if output := string(testutil.Must(os.ReadFile(out))); output != c.output {
				t.Errorf("the output is %q, want %q", output, c.output)
			}
		})
	}
}
