package main

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"gecrank/internal/files"
	"gecrank/internal/testutil"
)

// inputs has a file of each kind, each with an accent that matters to some result.
var inputs = map[string]string{
	"src":   "The café open late .\nWe likes it there .\n",
	"out":   "The café opens late .\nWe like it here .\n",
	"m2":    "S The café open late .\nA 2 3|||SVA|||opens|||REQUIRED|||-NONE-|||0\n\nS We likes it there .\nA 1 2|||SVA|||like|||REQUIRED|||-NONE-|||0\n",
	"sgml":  "<DOC nid=\"1\">\n<TEXT>\n<P>\nWe likes the café.\n</P>\n</TEXT>\n<ANNOTATION teacher_id=\"1\">\n<MISTAKE start_par=\"0\" start_off=\"3\" end_par=\"0\" end_off=\"8\">\n<CORRECTION>like</CORRECTION>\n</MISTAKE>\n</ANNOTATION>\n</DOC>\n",
	"json":  `{"text": "We likes the café.", "edits": [[0, [[3, 8, "like"]]]]}` + "\n",
	"moses": "0 ||| The café opens late . ||| F0= -1 ||| -1\n0 ||| The cafe open late . ||| F0= -2 ||| -2\n1 ||| We like it there . ||| F0= -1 ||| -1\n",
	"log":   "S-1\tWe likes it there .\nH-1\t-1\tWe like it there .\nH-0\t-2\tThe café opens late .\n",
	"plain": "The café opens late .\nThe café opened late .\nWe like it there .\nWe liked it there .\n",
	"jsonl": `{"source": "The café open late .", "hypotheses": [{"text": "The café opens late .", "score": -1}]}` + "\n",
	"nums":  "0.5\n0.25\n1\n",
	"vocab": "The café\nWe\n",
	"ini":   "[weight]\nF0= 0.5\nCafé0= 1 2\n",
	"arpa":  "\\data\\\nngram 1=5\nngram 2=2\n\n\\1-grams:\n-3 <unk>\n-99 <s> -0.5\n-1 </s>\n-1 The -0.25\n-2 café\n\n\\2-grams:\n-0.5 <s> The\n-0.25 The café\n\n\\end\\\n",
	"toml":  "format = 1\n\n[[feature]]\ntype = \"length\"\nname = \"durée\"\n\n[[feature]]\ntype = \"edits\"\n\n[weights]\n\"durée\" = 0.5\n\"edits.substitutions\" = 1\n",
}

// readers are commands in which @KIND stands for that input.
var readers = []string{
	"rerank --model @toml --source @src --output jsonl @moses",
	"rerank --model @toml --source @src --output nbest @log",
	"rerank --model @toml --source @src --output nbest @plain",
	"rerank --model @toml --output m2 @jsonl",
	"features --config @toml --lm @arpa --scores x=@nums --source @src @moses",
	"merge --source @src a=@out b=@moses c=@plain",
	"tune --config @toml --repeats 1 --gold @m2 --nbest @moses --out -",
	"oracle --gold @m2 @plain",
	"calibration --model @toml --gold @m2 @moses",
	"score --by-sentence --gold @m2 @out",
	"score --metric gleu --source @src --ref @out @out",
	"compare --json --samples 100 --gold @m2 @src @out",
	"gold convert @m2", "gold convert @sgml", "gold convert @json", "gold convert @src @out", "gold source @m2", "gold target @m2",
	"lm train --order 2 --vocab @vocab --out - @out",
	"lm score --words --lm @arpa @out",
	"lm select --in-domain @out --min-count 1 --top 1 @src",
	"osm train --order 2 --gold @m2 --out -",
	"qe label --metric hter --gold @m2 @out",
	"qe eval --labels @nums a=@nums",
	"weights import --out - @ini", "weights export @toml", "average @toml",
}

// packed spares packing the same input for every command.
var packed = map[[2]string][]byte{}

// pack compresses content as for a file name with that ending.
func pack(t *testing.T, content, ending string) []byte {
	key := [2]string{content, ending}
	if packed[key] == nil {
		path := filepath.Join(t.TempDir(), "packed"+ending)
		testutil.Must(0, files.WriteBytes(path, []byte(content)))
		packed[key] = testutil.Must(os.ReadFile(path))
	}
	return packed[key]
}

// printed runs a command on the inputs as save writes them, and returns its standard
// output, to which "--out -" writes directly.
func printed(t *testing.T, command, ending string, save func(string) string) (stdout, stderr string, status int) {
	dir := filepath.Join(t.TempDir(), "my files")
	testutil.Must(0, os.Mkdir(dir, 0o755))
	args := strings.Fields(command)
	for i, arg := range args {
		if before, kind, is := strings.Cut(arg, "@"); is {
			path := filepath.Join(dir, kind)
			testutil.Must(0, os.WriteFile(path, pack(t, save(inputs[kind]), ending), 0o644))
			args[i] = before + path
		}
	}
	out := testutil.Must(os.Create(filepath.Join(dir, "stdout")))
	defer out.Close()
	defer func(original *os.File) { os.Stdout = original }(os.Stdout)
	os.Stdout = out
	var messages strings.Builder
	status = run(args, out, &messages)
	return string(testutil.Must(os.ReadFile(out.Name()))), messages.String(), status
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	same := func(s string) string { return s }
	replace := func(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(s string) string {
			return testutil.Must(unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(replace("\n", "\r\n")(s)))
		}
	}
	padded := func(source bool) func(string) string {
		return func(s string) string {
			if (s == inputs["src"]) == source {
				s += "\n \n\n"
			}
			return s
		}
	}
	ways := []struct {
		name, ending string
		save         func(string) string
	}{
		{"BOM", "", func(s string) string { return "\ufeff" + s }},
		{"CRLF", "", replace("\n", "\r\n")},
		{"UTF-16LE", "", utf16(unicode.LittleEndian)},
		{"UTF-16BE", ".gz", utf16(unicode.BigEndian)},
		{"no last newline", "", strings.TrimSpace},
		// Where the source and a plain list both have them, they are sentences.
		{"blank lines after the source", "", padded(true)},
		{"blank lines after the others", "", padded(false)},
		{"non-breaking spaces", "", replace(" ", "\u00a0")},
		{"decomposed accents", "", norm.NFD.String},
		{"", ".gz", same}, {"", ".zst", same}, {"", ".xz", same},
	}
	for _, command := range readers {
		want, stderr, status := printed(t, command, "", same)
		if status != 0 || want == "" {
			t.Fatalf("%s: %s", command, stderr)
		}
		for _, way := range ways {
			if got, stderr, status := printed(t, command, way.ending, way.save); got != want || status != 0 {
				t.Errorf("%s, with %s:\n%s%s\nwant:\n%s", command, cmp.Or(way.name, way.ending), got, stderr, want)
			}
		}
	}
}

func TestLegacyCodePageIsNamedInEachInput(t *testing.T) {
	for _, command := range readers {
		for kind, clean := range inputs {
			if !strings.Contains(command+" ", "@"+kind+" ") || !strings.Contains(clean, "é") {
				continue
			}
			_, stderr, status := printed(t, command, "", func(s string) string {
				if s != clean {
					return s
				}
				return testutil.Must(charmap.Windows1252.NewEncoder().String(s))
			})
			if status != 1 || !strings.Contains(stderr, string(filepath.Separator)+kind+":") || !strings.Contains(stderr, "iconv -f WINDOWS-1252") {
				t.Errorf("%s, with %s in Windows-1252: status %d, %s", command, kind, status, stderr)
			}
		}
	}
}
