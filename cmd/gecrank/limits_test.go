//go:build linux

package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"gecrank/internal/files"
	"gecrank/internal/testutil"
	"gecrank/nbest"
	"gecrank/qe"
)

// shell prepares a script to run in dir, with the sample in $S.
func shell(dir, script string) *exec.Cmd {
	cmd := exec.Command("sh", "-c", script)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "S="+testutil.Must(filepath.Abs("../../testdata/sample")))
	return cmd
}

// expectRefusal wants exit status 1, which is neither a crash nor a kill, and a phrase.
func expectRefusal(t *testing.T, dir, script, phrase string) {
	t.Helper()
	output, err := shell(dir, script).CombinedOutput()
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 1 || !strings.Contains(string(output), phrase) {
		t.Errorf("%s: %v, and no %q in:\n%.500s", script, err, phrase, output)
	}
}

// The kernel ends a command that takes 20 seconds of processor time or 768 MiB of memory.
func TestPastALimitTheRefusalIsCheap(t *testing.T) {
	if testing.Short() || qe.Neural {
		t.Skip("the race detector and libtorch reserve more memory than the cap")
	}
	dir := t.TempDir()
	write := func(name, content string) {
		testutil.Must(0, files.WriteBytes(filepath.Join(dir, name), []byte(content)))
	}
	// Packed files can be joined, so these 8 GiB each cost next to nothing to make.
	for _, name := range []string{"bomb.gz", "bomb.zst"} {
		write(name, strings.Repeat("S a\n\n", 8<<20/5))
		piece := testutil.Must(os.ReadFile(filepath.Join(dir, name)))
		write("bomb", strings.Repeat(string(piece), 1024))
		testutil.Must(0, os.Rename(filepath.Join(dir, "bomb"), filepath.Join(dir, name)))
	}
	write("huge", "")
	testutil.Must(0, os.Truncate(filepath.Join(dir, "huge"), files.MaxWholeBytes+1))
	write("src", "a\n")
	write("deep", strings.Repeat("0 ||| a\n", nbest.MaxHypotheses+1))
	write("long.m2", "S"+strings.Repeat(" a", 4<<20))
	write("nested.toml", strings.Repeat("a.", 1<<20)+"a = 1")
	write("lying.arpa", "\\data\\\nngram 1=1\nngram 2=900000000000\n\\1-grams:\n-1 a\n\\2-grams:\n-1 a a\n\\end\\\n")

	const expands, longLine, tooLarge = "unpacks to more than 250 times its size", "longer than", "more than 1 GiB"
	for command, phrase := range map[string]string{
		"gold source bomb.zst":                          expands,
		"score --gold $S/test.m2 bomb.zst":              expands,
		"rerank --model bomb.zst $S/test.nbest":         expands,
		"rerank --model vote --source src bomb.zst":     expands,
		"lm train --order 3 --out lm.arpa bomb.gz":      expands,
		"lm check bomb.zst":                             expands,
		"gold source /dev/zero":                         longLine,
		"rerank --model vote --source src /dev/zero":    longLine,
		"lm train --order 3 --out lm.arpa /dev/zero":    longLine,
		"lm check /dev/zero":                            longLine,
		"gold source huge":                              tooLarge,
		"score --gold $S/test.m2 huge":                  tooLarge,
		"rerank --model huge $S/test.nbest":             tooLarge,
		"rerank --model vote --source src deep":         "deep:100001: more than 100000 hypotheses",
		"tune --gold long.m2 --nbest deep --out m.toml": "long.m2:1: 4194304 tokens",
		"rerank --model nested.toml --source src deep":  "nested.toml:1: keys or values are nested",
		"lm check lying.arpa":                           "declares 900000000000 2-grams but there are 1",
	} {
		expectRefusal(t, dir, "ulimit -t 20 && ulimit -d 786432 && exec gecrank "+command+" --threads 2", phrase)
	}
}
