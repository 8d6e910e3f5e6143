#!/usr/bin/env bash
# Usage: GECRANK_DATA=DIR scripts/results.sh TABLE...
# Prints the figures of the tables in docs/results.md, each of which names its TABLE.
# Models are kept in the user's cache folder and reused; delete one to train it again.
set -euo pipefail
data=${GECRANK_DATA:?set it to the folder of the public corpora}
gecrank=${GECRANK_BIN:-bin/gecrank}
models=${XDG_CACHE_HOME:-$HOME/.cache}/gecrank/models
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$models"

pairs() { # FLAG-PREFIX SET...
	local prefix=$1 set gz
	for set in "${@:2}"; do
		[[ $set == *-train ]] && gz=.gz || gz=
		printf '%s\n' "--${prefix}gold" "$data/gold/$set.m2$gz" "--${prefix}nbest" "$data/nbest/moses.$set.nbest$gz"
	done
}
mapfile -t dev < <(pairs '' fce-dev conll13)
mapfile -t fce_train < <(pairs '' fce-train)
mapfile -t train < <(pairs '' fce-train wi-train)
mapfile -t fit < <(pairs train- fce-train wi-train)
native=(--lm "$data/lm/native.arpa.gz")
tests=(fce-test conll14)

field() { sed -E "s/.*\"$1\":([-0-9.e]+).*/\1/"; }
points() { awk '{ printf "%.2f", 100 * $1 }'; }

apply() { # MODEL SET [LIST]: writes $work/MODEL.SET and prints its F0.5
	local model=$work/$1.toml
	[[ $1 == first ]] && model=$work/first.toml && printf '[candidates]\nsource = false\nrespace = false\n[[feature]]\ntype = "rank"\n[weights]\nrank = -1\n' >"$model"
	"$gecrank" rerank --model "$model" --source "$data/gold/$2.src" <"${3:-$data/nbest/moses.$2.nbest}" ${depth:+--depth "$depth"} >"$work/$1.$2"
	"$gecrank" score --json --gold "$data/gold/$2.m2" "$work/$1.$2" 2>/dev/null | field f | points
}

row() { # NAME TUNE-FLAG...: the held-out score on the tuning data, then both test sets
	"$gecrank" tune "${@:2}" --out "$work/$1.toml" >"$work/$1.log"
	printf '%s\t%s\t%s\t%s\n' "$1" "$(awk '/^all folds/ { print $(NF == 5 ? 5 : 9) }' "$work/$1.log" | points)" "$(apply "$1" fce-test)" "$(apply "$1" conll14)"
}

seeds() { # N NAME TUNE-FLAG...: means and standard deviations
	for seed in $(seq "$1"); do row "$2" "${@:3}" --seed "$seed"; done | tee /dev/stderr | awk -F '\t' '
		{ for (i = 2; i <= 4; i++) { sum[i] += $i; squares[i] += $i * $i } }
		END { printf "%s, %d seeds", $1, NR; for (i = 2; i <= 4; i++) printf "\t%.2f ± %.2f", sum[i] / NR, sqrt((squares[i] - sum[i] ^ 2 / NR) / (NR - 1) + 1e-9); print "" }'
}

gain() { # A B [SET...]: of B over A, with its interval
	local set sets=("${@:3}")
	((${#sets[@]})) || sets=("${tests[@]}")
	for set in "${sets[@]}"; do
		"$gecrank" compare --gold "$data/gold/$set.m2" "$work/$1.$set" "$work/$2.$set" 2>/dev/null |
			awk -v name="  $2 - $1, $set" '/^(Diff|95|p-)/ { sub(/^[^:]*: /, ""); sub(/  \(.*/, ""); line = line "\t" $0 } END { print name line }'
	done
}

first() { printf 'first\t\t%s\t%s\n' "$(apply first fce-test)" "$(apply first conll14)"; }

table_reranking() {
	first
	seeds 5 default "${native[@]}" "${dev[@]}"
	row default "${native[@]}" "${dev[@]}" && gain first default
	row nus --config nus "${native[@]}" "${dev[@]}"
	row sparse "${native[@]}" "${dev[@]}" "${fit[@]}" && gain first sparse
	for set in "${tests[@]}"; do
		printf 'oracle, %s\t' "$set"
		"$gecrank" oracle --gold "$data/gold/$set.m2" "$data/nbest/moses.$set.nbest" | "$gecrank" score --gold "$data/gold/$set.m2" 2>/dev/null | tail -n 1
	done
}

table_t5() {
	local depth=5 list=$data/nbest/t5.conll14.5best.txt
	"$gecrank" tune "${native[@]}" --gold "$data/gold/conll13-t5.m2" --nbest "$data/nbest/t5.conll13-t5.5best.txt" --out "$work/t5.toml" >/dev/null
	printf 'first\t%s\nt5\t%s\n' "$(apply first conll14 "$list")" "$(apply t5 conll14 "$list")"
	gain first t5 conll14
}

for table in "$@"; do
	echo "== $table"
	"table_$table"
done
