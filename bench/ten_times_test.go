package bench

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gecrank/gold"
	"gecrank/internal/files"
	"gecrank/internal/realdata"
)

// usualSentences is about the size of a development or test set.
const usualSentences = 2000

// workload is the inputs of one size.
type workload struct {
	paths map[string]string // by the $NAME that stands for each in a command
	done  map[string]bool   // the jobs that have run
}

func (w workload) command(b *testing.B, program, line string) *exec.Cmd {
	args := strings.Fields(line)
	for i, arg := range args {
		args[i] = os.Expand(arg, func(name string) string { return w.paths[name] })
	}
	return exec.Command(setting(b, program), args...)
}

// keep stores what a command prints under a name.
func (w workload) keep(b *testing.B, name, line string) {
	w.paths[name] = filepath.Join(w.paths["DIR"], name)
	check(b, files.WriteWhole(w.paths[name], func(out io.Writer) error {
		cmd := w.command(b, "GECRANK_BIN", line)
		cmd.Stdout = out
		return cmd.Run()
	}))
}

// newWorkload is the start of the FCE training data and of the native text, at the usual
// size or a multiple of it up to 10.
func newWorkload(b *testing.B, times int) workload {
	n, native := times*usualSentences, dataLines(b, "lm/native.txt.gz")
	w := workload{done: map[string]bool{}}
	w.paths = map[string]string{"DIR": b.TempDir(), "LM": realdata.Path(b, "lm/native.arpa.gz"), "TEXT": writeLines(b, native[:len(native)*times/10])}
	w.paths["SRC"], w.paths["NBEST"], _ = trainingSlice(b, n)
	corpus, err := gold.Load(realdata.Path(b, "gold/fce-train.m2.gz"))
	check(b, err)
	w.paths["GOLD"] = filepath.Join(w.paths["DIR"], "GOLD")
	check(b, files.WriteWhole(w.paths["GOLD"], func(out io.Writer) error { return gold.WriteM2(out, corpus.Sentences[:n]) }))
	w.keep(b, "OUT", "rerank --model nus --source $SRC $NBEST")
	for _, i := range []string{"1", "2"} {
		w.keep(b, "SHARD"+i, "features --shard "+i+"/2 --config nus --source $SRC $NBEST")
	}
	w.keep(b, "REF", "gold target $GOLD")
	w.keep(b, "LABELS", "qe label --gold $GOLD $OUT")
	weights := []string{"[[feature]]", `type = "length"`, "[weights]", "length = 1", "[sparse]"}
	for i := range 5 * n {
		weights = append(weights, fmt.Sprintf(`"sparse_del(word%d)" = 0.5`, i))
	}
	w.paths["SPARSE"] = writeLines(b, weights)
	w.paths["INI"] = writeLines(b, []string{"[weight]", "F0= 1", "[weight-file]", filepath.Join(w.paths["DIR"], "sparse")})
	w.paths["QE"] = writeLines(b, []string{`variants = ["CC"]`,
		"[predictor]", "embedding = 32", "hidden = 32", "layers = 2", "epochs = 1", "[estimator]", "hidden = 16", "epochs = 1"})
	return w
}

// job is a command line. One that needs another's result names it.
type job struct{ name, needs, line string }

var scaled = []job{
	{"tune", "", "tune --lm $LM --gold $GOLD --nbest $NBEST --out $DIR/model.toml"},
	{"rerank", "tune", "rerank --model $DIR/model.toml --source $SRC $NBEST"},
	{"calibration", "tune", "calibration --model $DIR/model.toml --gold $GOLD $NBEST"},
	{"features", "", "features --lm $LM --source $SRC $NBEST"},
	{"merge", "", "merge --source $SRC a=$NBEST b=$OUT c=$REF"},
	{"join", "", "join $SHARD1 $SHARD2"},
	{"oracle", "", "oracle --gold $GOLD $NBEST"},
	{"score", "", "score --gold $GOLD $OUT"},
	{"compare", "", "compare --gold $GOLD $SRC $OUT"},
	{"average", "", "average $SPARSE $SPARSE"},
	{"weights-export", "", "weights export --sparse-out $DIR/sparse $SPARSE"},
	{"weights-import", "weights-export", "weights import --out $DIR/imported.toml $INI"},
	{"gold-source", "", "gold source $GOLD"},
	{"gold-target", "", "gold target $GOLD"},
	{"gold-check", "", "gold check $GOLD"},
	{"gold-convert", "", "gold convert $SRC $REF"},
	{"gold-folds", "", "gold folds --error-rate 0.15 --out $DIR/folds $GOLD"},
	{"osm-train", "", "osm train --gold $GOLD --out $DIR/osm.arpa"},
	{"lm-train", "", "lm train --order 3 --out $DIR/lm.arpa $TEXT"},
	{"lm-compile", "lm-train", "lm compile --out $DIR/lm.bin $DIR/lm.arpa"},
	{"lm-check", "lm-compile", "lm check $DIR/lm.bin"},
	{"lm-score", "lm-compile", "lm score --lm $DIR/lm.bin $TEXT"},
	{"lm-select", "", "lm select --in-domain $REF --fraction 0.25 $TEXT"},
	{"qe-label", "", "qe label --metric hter --gold $GOLD $OUT"},
	{"qe-eval", "", "qe eval --labels $LABELS $LABELS"},
	{"qe-train", "", "qe train --config $QE --gold $GOLD --nbest $NBEST --out $DIR/qe"},
	{"qe-score", "qe-train", "qe score --qe $DIR/qe --source $SRC $OUT"},
}

// run measures the named command, after those that it needs unless they have run.
func (w workload) run(b *testing.B, name string) usage {
	c := scaled[slices.IndexFunc(scaled, func(c job) bool { return c.name == name })]
	if c.needs != "" && !w.done[c.needs] {
		w.run(b, c.needs)
	}
	program := "GECRANK_BIN"
	if name == "qe-train" || name == "qe-score" {
		program = "GECRANK_TORCH_BIN"
	}
	w.done[name] = true
	return measureCmd(b, w.command(b, program, c.line))
}

// BenchmarkTenTimes reports processor time, which other work on the machine disturbs less
// than it does the clock, and peak memory.
func BenchmarkTenTimes(b *testing.B) {
	sizes := map[string]workload{"usual": newWorkload(b, 1), "tenfold": newWorkload(b, 10)}
	for _, c := range scaled {
		b.Run(c.name, func(b *testing.B) {
			b.ReportMetric(0, "ns/op")
			for size, w := range sizes {
				u := w.run(b, c.name)
				b.ReportMetric(u.cpu.Seconds(), size+"-cpu-s")
				b.ReportMetric(u.peakMB, size+"-MB")
			}
		})
	}
}

// BenchmarkLMMemory is the peak memory of scoring with one small model in each form.
func BenchmarkLMMemory(b *testing.B) {
	small := realdata.Path(b, "lm/kenlm/small")
	packed := filepath.Join(b.TempDir(), "small.arpa.gz")
	arpa, err := os.ReadFile(small + ".arpa")
	check(b, err)
	check(b, files.WriteBytes(packed, arpa))
	for form, path := range map[string]string{"probing": small + ".probing", "trie": small + ".trie", "arpa.gz": packed} {
		report(b, form, measure(b, setting(b, "GECRANK_BIN"), "lm", "score", "--lm", path, small+".txt"))
	}
}
