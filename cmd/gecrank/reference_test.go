package main

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"

	"gecrank/internal/files"
	"gecrank/internal/testutil"
)

var writeReference = flag.Bool("write-reference", false, "write docs/commands.md anew")

const referenceOpening = `# Commands

This page is the help of every command. ` + "`make reference`" + ` writes it, so change the help and not the page.

Results go to standard output, and progress and warnings to standard error. ` + "`-`" + ` is standard input, and compressed files open
as plain ones do. The exit status is 0 when done, 1 on failure and 2 on wrong usage.

| Command | Does |
| --- | --- |
`

func helpOf(t *testing.T, cmd command) string {
	t.Helper()
	var stdout, stderr strings.Builder
	if run(append(strings.Fields(cmd.name), "--help"), &stdout, &stderr) != 0 {
		t.Fatalf("%s --help: %s", cmd.name, &stderr)
	}
	return stdout.String()
}

func TestReferenceIsCurrent(t *testing.T) {
	const path = "../../docs/commands.md"
	var index, sections strings.Builder
	for _, cmd := range sortedCommands() {
		fmt.Fprintf(&index, "| [`%s`](#%s) | %s |\n", cmd.name, strings.ReplaceAll(cmd.name, " ", "-"), cmd.summary)
		fmt.Fprintf(&sections, "\n## %s\n\n```text\n%s```\n", cmd.name, helpOf(t, cmd))
	}
	want := referenceOpening + index.String() + sections.String()
	if *writeReference {
		testutil.Must(0, files.WriteBytes(path, []byte(want)))
	}
	if page := testutil.Must(files.ReadText(path)) + "\n"; page != want {
		t.Errorf("docs/commands.md is out of date; run make reference\n%s", diff.Diff("page", []byte(page), "help", []byte(want)))
	}
}

func TestEveryHelpHasAnExample(t *testing.T) {
	for _, cmd := range commands {
		_, example, _ := strings.Cut(helpOf(t, cmd), "\nExample:\n")
		if !strings.Contains(example, "gecrank "+cmd.name) {
			t.Errorf("the example of %s does not use it: %q", cmd.name, example)
		}
		for _, name := range cmd.required {
			if !strings.Contains(example, "--"+name+" ") {
				t.Errorf("the example of %s lacks --%s, which is required", cmd.name, name)
			}
		}
	}
}

func TestVersionIsInTheChangelog(t *testing.T) {
	if !strings.Contains(testutil.Must(files.ReadText("../../CHANGELOG.md")), "\n## "+version+"\n") {
		t.Errorf("CHANGELOG.md has no section for %s", version)
	}
}
