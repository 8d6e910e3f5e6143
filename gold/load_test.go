package gold_test

import (
	"bytes"
	"compress/gzip"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"gecrank/gold"
	"gecrank/internal/testutil"
)

func compress(content string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	testutil.Must(w.Write([]byte(content)))
	testutil.Must(0, w.Close())
	return packed.String()
}

// The accent is a character of its own, which the offsets count.
var sameEssay = map[string]string{
	"m2":   expand("S A cafe\u0301 open .\nA 2 3¦R¦opens…0\n\nS Bye\n"),
	"sgml": sgmlEssay([]string{"A cafe\u0301 open.", "Bye"}, sgmlMistake(0, 8, 0, 12, "opens")),
	"json": "{\"text\":\"A cafe\u0301 open.\",\"edits\":[[0,[[8,12,\"opens\"]]]]}\n{\"text\":\"Bye\",\"edits\":[]}\n",
}

func TestLoadIgnoresHowAFileWasSaved(t *testing.T) {
	for format, clean := range sameEssay {
		for way, content := range map[string]string{
			"clean":           clean,
			"BOM":             "\ufeff" + clean,
			"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
			"no last newline": strings.TrimSpace(clean),
			"blank lines":     "\n\n" + clean + "\n \n\n",
			"UTF-16":          testutil.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)),
			"gzip":            compress("\ufeff" + clean),
		} {
			t.Run(format+"/"+way, func(t *testing.T) {
				expectCorpus(t, testutil.Must(gold.Load(testutil.Write(t, "gold.txt", content))), "A café open . #0 [2 3 R opens]; Bye #0", "")
			})
		}
	}
}

func TestLoadRefusesDamagedFiles(t *testing.T) {
	for _, clean := range sameEssay {
		packed := compress(clean)
		for _, length := range []int{5, len(packed) / 2, len(packed) - 1} {
			_, err := gold.Load(testutil.Write(t, "gold.gz", packed[:length]))
			testutil.WantError(t, err, "cut short or damaged")
		}
		_, err := gold.Load(testutil.Write(t, "gold", strings.Replace(clean, "e\u0301", "\xe9", 1)))
		testutil.WantError(t, err, "not UTF-8")
	}
}
