package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"gecrank/internal/files"
	"gecrank/internal/testutil"
)

var shellBlock = regexp.MustCompile("(?s)```sh\n(.*?)```")

// TestREADMECommands runs the README's gecrank commands as they are printed.
func TestREADMECommands(t *testing.T) {
	dir := t.TempDir()
	testutil.Must(0, os.Symlink(testutil.Must(filepath.Abs("../../testdata")), filepath.Join(dir, "testdata")))
	testutil.Must(0, os.Mkdir(filepath.Join(dir, "bin"), 0o755))
	testutil.Must(0, os.Symlink(testutil.Must(exec.LookPath("gecrank")), filepath.Join(dir, "bin", "gecrank")))
	var script string
	for _, block := range shellBlock.FindAllStringSubmatch(testutil.Must(files.ReadText("../../README.md")), -1) {
		if !strings.HasPrefix(block[1], "make ") {
			script += block[1]
		}
	}
	cmd := exec.Command("sh", "-ec", script)
	cmd.Dir = dir
	if output, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(output), "F_0.5") {
		t.Errorf("%v\n%s", err, output)
	}
}

// TestDocumentedFlagsExist checks the commands in the docs and in the help, most of
// which name files that only a user has.
func TestDocumentedFlagsExist(t *testing.T) {
	var lines []string
	for _, cmd := range commands {
		lines = append(lines, "gecrank "+cmd.example)
	}
	for _, page := range testutil.Must(filepath.Glob("../../docs/*.md")) {
		for _, block := range shellBlock.FindAllStringSubmatch(testutil.Must(files.ReadText(page)), -1) {
			lines = append(lines, strings.Split(strings.ReplaceAll(block[1], "\\\n", ""), "\n")...)
		}
	}
	checked, quoted := 0, regexp.MustCompile(`'[^']*'`)
	for _, line := range lines {
		for part := range strings.SplitSeq(quoted.ReplaceAllString(line, "word"), " | ") {
			if args, ours := strings.CutPrefix(part, "gecrank "); ours {
				// Flags are parsed in order, so the help is reached only if all before it are known.
				var stderr strings.Builder
				if checked++; run(append(strings.Fields(args), "--help"), new(strings.Builder), &stderr) != 0 {
					t.Errorf("%s: %s", part, &stderr)
				}
			}
		}
	}
	if checked <= len(commands) {
		t.Errorf("only %d commands were found", checked)
	}
}
