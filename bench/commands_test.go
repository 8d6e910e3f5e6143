package bench

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"gecrank/internal/realdata"
)

const trainingSentences = 28_825

func python2() string { return cmp.Or(os.Getenv("PYTHON2"), "python2") }

// both times a command in each build. The one with libtorch takes longer to start.
func both(b *testing.B, runs int, args ...string) (static, withTorch usage) {
	static, withTorch = median(b, runs, setting(b, "GECRANK_BIN"), args...), median(b, runs, setting(b, "GECRANK_TORCH_BIN"), args...)
	report(b, "static", static)
	report(b, "libtorch", withTorch)
	return static, withTorch
}

// compare reports speed-ups over a peer that did 1/scale of the work.
func compare(b *testing.B, static, withTorch, peer usage, scale float64) {
	report(b, "peer", peer)
	b.ReportMetric(scale*peer.wall.Seconds()/static.wall.Seconds(), "static-speed-up")
	b.ReportMetric(scale*peer.wall.Seconds()/withTorch.wall.Seconds(), "libtorch-speed-up")
}

func BenchmarkScore(b *testing.B) {
	gold, output := realdata.Path(b, "gold/conll14.m2"), realdata.Path(b, "systems/conll14-official/CAMB.txt")
	static, withTorch := both(b, 21, "score", "--gold", gold, output)
	if dir := os.Getenv("M2SCORER"); dir != "" {
		compare(b, static, withTorch, measure(b, python2(), filepath.Join(dir, "scripts/m2scorer.py"), output, gold), 1)
	}
}

func tuneOnDev(b *testing.B, out string) []string {
	args := []string{"tune", "--config", "nus", "--lm", realdata.Path(b, "lm/native.arpa.gz"), "--out", out}
	for _, name := range []string{"fce-dev", "conll13"} {
		args = append(args, "--gold", realdata.Path(b, "gold/"+name+".m2"), "--nbest", realdata.Path(b, "nbest/moses."+name+".nbest"))
	}
	return args
}

// augment adds the features of the nus preset with nbest-reranker.
func augment(b *testing.B, peer, source, lists string) (augmented string, u usage) {
	augmented = filepath.Join(b.TempDir(), "augmented.nbest")
	features := "EditOps(name='EditOps0'), LM('LM1', " + strconv.Quote(realdata.Path(b, "lm/native.arpa.gz")) + "), WordPenalty(name='WordPenalty1')"
	return augmented, measure(b, python2(), filepath.Join(peer, "augmenter.py"), "-s", source, "-i", lists, "-o", augmented, "-f", features)
}

func BenchmarkRerank(b *testing.B) {
	model := filepath.Join(b.TempDir(), "model.toml")
	measure(b, setting(b, "GECRANK_BIN"), tuneOnDev(b, model)...)
	static, withTorch := both(b, 3, "rerank", "--model", model,
		"--source", realdata.Path(b, "gold/fce-train.src.gz"), realdata.Path(b, "nbest/moses.fce-train.nbest.gz"))

	// Memory must not grow with the file.
	source, lists, sliceHypotheses := trainingSlice(b, trainingSentences/10)
	b.ReportMetric(measure(b, setting(b, "GECRANK_BIN"), "rerank", "--model", model, "--source", source, lists).peakMB, "static-tenth-MB")

	if peer := os.Getenv("NBEST_RERANKER"); peer != "" {
		augmented, u := augment(b, peer, source, lists)
		weights := writeLines(b, []string{"0.1 0.1 -0.1 0.1 0.5 0.1 0 -0.1 -0.1 -0.1 0.05 0.1"})
		u = u.then(measure(b, python2(), filepath.Join(peer, "rerank.py"), "-q", "-i", augmented, "-w", weights, "-o", b.TempDir()))
		_, _, hypotheses := trainingSlice(b, trainingSentences)
		compare(b, static, withTorch, u, float64(hypotheses)/float64(sliceHypotheses))
	}
}

func BenchmarkTune(b *testing.B) {
	static, withTorch := both(b, 3, tuneOnDev(b, filepath.Join(b.TempDir(), "model.toml"))...)
	peer, moses := os.Getenv("NBEST_RERANKER"), os.Getenv("MOSES")
	if peer == "" || moses == "" {
		return
	}
	// The peer takes one file of each kind.
	var sources, golds, lists []string
	for _, name := range []string{"fce-dev", "conll13"} {
		for _, line := range dataLines(b, "nbest/moses."+name+".nbest") {
			id, rest := listID(b, line)
			lists = append(lists, strconv.Itoa(len(sources)+id)+rest)
		}
		sources, golds = append(sources, dataLines(b, "gold/"+name+".src")...), append(golds, dataLines(b, "gold/"+name+".m2")...)
	}
	augmented, u := augment(b, peer, writeLines(b, sources), writeLines(b, lists))
	start := writeLines(b, []string{"[weight]", "LM0= 0.115", "WordPenalty0= 0.058", "PhrasePenalty0= -0.092",
		"TranslationModel0= 0.118 0.53 0.054 -0.033", "EditOps0= 0 0 0", "LM1= 0.01", "WordPenalty1= 0"})
	compare(b, static, withTorch, u.then(measure(b, python2(), filepath.Join(peer, "train.py"), "-i", augmented, "-r", writeLines(b, golds), "-c", start,
		"-o", b.TempDir(), "-t", strconv.Itoa(runtime.GOMAXPROCS(0)), "-m", "m2", "--predictable-seed", "--no-add-weight", "--moses-dir", moses)), 1)
}

// BenchmarkRecipe is 4 folds × 5 repeats over the 338,000 FCE training hypotheses.
func BenchmarkRecipe(b *testing.B) {
	report(b, "static", measure(b, setting(b, "GECRANK_BIN"), "tune", "--folds", "4", "--repeats", "5", "--error-rate", "0.15", "--lm", realdata.Path(b, "lm/native.arpa.gz"),
		"--gold", realdata.Path(b, "gold/fce-train.m2.gz"), "--nbest", realdata.Path(b, "nbest/moses.fce-train.nbest.gz"), "--out", "model.toml"))
}

// BenchmarkCombine merges the seven strong systems on CoNLL-2014 and re-ranks them.
func BenchmarkCombine(b *testing.B) {
	gecrank, tuned := setting(b, "GECRANK_BIN"), filepath.Join(b.TempDir(), "model.toml")
	merge := func(set string) (string, usage) {
		systems, err := filepath.Glob(realdata.Path(b, "systems/strong/*."+set+".txt"))
		check(b, err)
		cmd := exec.Command(gecrank, append([]string{"merge", "--source", realdata.Path(b, "gold/"+set+".src")}, systems...)...)
		var merged strings.Builder
		cmd.Stdout = &merged
		u := measureCmd(b, cmd)
		return writeLines(b, []string{merged.String()}), u
	}
	lists, _ := merge("wi-dev")
	measure(b, gecrank, "tune", "--gold", realdata.Path(b, "gold/wi-dev.m2"), "--nbest", lists, "--out", tuned)
	lists, merging := merge("conll14")
	for name, model := range map[string]string{"vote": "vote", "tuned": tuned} {
		report(b, name, merging.then(median(b, 3, gecrank, "rerank", "--model", model, "--source", realdata.Path(b, "gold/conll14.src"), lists)))
	}
}
