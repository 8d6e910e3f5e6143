#!/bin/sh
# Usage: try_installed.sh PREFIX static|libtorch
# Runs the main job with the gecrank under PREFIX as a stranger would: not as root, in an
# empty folder, with a read-only home and a bare environment, through a symbolic link.
set -eu
prefix=$(realpath "$1") build=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
	echo "$prefix: $*" >&2
	exit 1
}

if [ "$build" = libtorch ]; then
	# The builder's libtorch is still there, so a run alone would not show that the binary does without it.
	strays=$(env -i ldd "$prefix/bin/gecrank" | grep ' => ' | grep -vF " => $prefix/" |
		grep -Ev '^\s*lib(c|m|dl|rt|pthread|stdc\+\+|gcc_s)\.so[.0-9]* => (/usr)?/lib') &&
		fail "loads libraries that it does not carry: $strays"
fi

mkdir -m 555 "$work/home"
mkdir -m 777 "$work/my files"
mkdir -m 755 "$work/bin"
ln -s "$prefix/bin/gecrank" "$work/bin/gecrank"
chmod 755 "$work"
stranger=
[ "$(id -u)" != 0 ] || stranger="setpriv --reuid 65534 --regid 65534 --clear-groups"

cd "$work/my files"
$stranger env -i HOME="$work/home" PATH="$work/bin:/usr/bin:/bin" s="$prefix/share/doc/gecrank/testdata/sample" build="$build" sh -eu <<'JOB' || fail "the job failed"
[ "$(id -u)" != 0 ]
[ ! -w "$HOME" ]
gecrank --version | grep "($build build"
gecrank lm train --order 3 --out native.arpa "$s/native.txt"
gecrank correct --lm native.arpa --out corrected "$s/essays"
set -- --lm native.arpa
if [ "$build" = libtorch ]; then
	gecrank qe train --config tiny --variants CC --gold "$s/train.m2" --nbest "$s/train.nbest" --out qe >/dev/null
	set -- "$@" --qe qe
fi
gecrank tune "$@" --repeats 4 --gold "$s/tune.m2" --nbest "$s/tune.nbest" --out model.toml >/dev/null
score() { gecrank rerank --model "$1" --source "$s/test.src" "$s/test.nbest" | gecrank score --gold "$s/test.m2" | awk '/^F/ { print $NF }'; }
before=$(score nus 2>/dev/null) after=$(score model.toml)
echo "F0.5 goes from $before to $after"
awk "BEGIN { exit !($after > $before) }"
JOB
