package corpus

import (
	"slices"
	"strings"
	"testing"

	"gecrank/internal/files"
	"gecrank/text"
)

func FuzzAppendTokens(f *testing.F) {
	for _, line := range []string{"", " a  b ", "She walks  to school ! ! every day .", "a long line\twith a tab", "no-break\u00a0space in a café", "control\x01\x7f bytes \x1f"} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		if got, want := AppendTokens(nil, line), text.Tokens(line); !slices.Equal(got, want) {
			t.Errorf("tokens %q, want %q", got, want)
		}
	})
}

func TestOnlyTrailingBlankLinesAreDropped(t *testing.T) {
	next := Sentences(files.NewLines(strings.NewReader("\na\n \n\nb\n\n \n"), "test"))
	var got []string
	for line, err := next(); err == nil; line, err = next() {
		got = append(got, line)
	}
	if want := []string{"", "a", "", "", "b"}; !slices.Equal(got, want) {
		t.Errorf("sentences %q, want %q", got, want)
	}
}
