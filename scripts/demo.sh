#!/bin/sh
# Usage: demo.sh GECRANK DIR
# Runs the whole path on the sample, and leaves its files in DIR.
set -eu
gecrank=$1 out=$2
sample=$(dirname "$0")/../testdata/sample
sample=${sample#scripts/../}
mkdir -p "$out"

step() { printf '\n== %s\n' "$1"; }

run() {
	echo "\$ gecrank $*" >&2
	"$gecrank" "$@"
}

step "Estimate a language model from native text"
run lm train --order 3 --out "$out/native.arpa" "$sample/native.txt"

step "Train a quality estimator"
run qe train --config tiny --gold "$sample/train.m2" --nbest "$sample/train.nbest" --out "$out/qe"

step "Tune the weights against M²"
run tune --lm "$out/native.arpa" --qe "$out/qe" --gold "$sample/tune.m2" --nbest "$sample/tune.nbest" --out "$out/model.toml"

step "Re-rank the test lists"
run rerank --model "$out/model.toml" --source "$sample/test.src" "$sample/test.nbest" >"$out/after.txt"
# A model without weights keeps the decoder's first choices.
"$gecrank" rerank --model nus --source "$sample/test.src" "$sample/test.nbest" >"$out/before.txt" 2>/dev/null
"$gecrank" gold target "$sample/test.m2" | paste "$sample/test.src" "$out/before.txt" "$out/after.txt" - |
	awk -F '\t' '$2 != $3 && shown++ < 5 { printf "\nlearner   %s\ndecoder   %s\ngecrank   %s\ngold      %s\n", $1, $2, $3, $4 }'

step "Before: the decoder's first choices"
run score --gold "$sample/test.m2" "$out/before.txt"

step "After"
run score --gold "$sample/test.m2" "$out/after.txt"

printf '\nThe sample is model-labelled and its decoder is simulated, so these scores are an\n'
printf 'illustration. Results on real corpora are in docs/results.md.\n'
