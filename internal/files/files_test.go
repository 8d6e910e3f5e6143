package files

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"gecrank/internal/testutil"
)

func writeString(content string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, content)
		return err
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "café .\n\nb\n"
	for name, content := range map[string]string{
		"clean":      clean,
		"bom":        "\ufeff" + clean,
		"crlf":       strings.ReplaceAll(clean, "\n", "\r\n"),
		"unended":    strings.TrimSuffix(clean, "\n"),
		"decomposed": strings.ReplaceAll(clean, "é", "e\u0301"),
		"joined":     "café .\n\n\ufeffb\n",
		"utf16":      testutil.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)),
	} {
		for _, ending := range []string{"", ".gz", ".zst", ".xz"} {
			path := filepath.Join(t.TempDir(), "new folder", name+ending)
			testutil.Must(0, WriteWhole(path, writeString(content)))
			if lines, err := ReadLines(path); !slices.Equal(lines, []string{"café .", "", "b"}) {
				t.Errorf("%s%s: %q, %v", name, ending, lines, err)
			}
		}
	}
}

func TestBadInputIsLocated(t *testing.T) {
	_, err := ReadLines(testutil.Write(t, "latin1", "fine\ncaf\xe9\n"))
	testutil.WantError(t, err, "latin1:2:", "iconv")
	_, err = ReadLines(testutil.Write(t, "mac", "a\rb\r"))
	testutil.WantError(t, err, "mac:1:", "carriage return")
	_, err = ReadLines(testutil.Write(t, "long", strings.Repeat("a", MaxLineBytes+1)))
	testutil.WantError(t, err, "long:1:", "limit")
}

func TestCutArchiveYieldsNoPartialLine(t *testing.T) {
	const line = "one two three four five six seven"
	path := filepath.Join(t.TempDir(), "cut.gz")
	testutil.Must(0, WriteWhole(path, writeString(strings.Repeat(line+"\n", 50_000))))
	whole := testutil.Must(os.ReadFile(path))
	lines := NewLines(strings.NewReader(string(whole[:len(whole)/2])), "cut.gz")
	for {
		got, err := lines.Next()
		if err != nil {
			testutil.WantError(t, err, "cut.gz", "cut short")
			return
		}
		if got != line {
			t.Fatalf("line %d is %q", lines.Number(), got)
		}
	}
}

func TestFailedWriteLeavesTheOldFile(t *testing.T) {
	path := testutil.Write(t, "model", "old")
	err := WriteWhole(path, func(w io.Writer) error {
		return errors.Join(writeString(strings.Repeat("new", bufferSize))(w), errors.New("disk full"))
	})
	testutil.WantError(t, err, "disk full")
	if content, entries := testutil.Must(ReadText(path)), testutil.Must(os.ReadDir(filepath.Dir(path))); content != "old" || len(entries) != 1 {
		t.Errorf("content %.20q, folder %v", content, entries)
	}
}

func TestWriteFollowsLinks(t *testing.T) {
	target, link := testutil.Write(t, "target", "old"), filepath.Join(t.TempDir(), "link")
	testutil.Must(0, os.Symlink(target, link))
	testutil.Must(0, WriteWhole(link, writeString("new")))
	if content := testutil.Must(ReadText(target)); content != "new" {
		t.Errorf("the link's target holds %q", content)
	}
}
