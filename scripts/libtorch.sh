#!/bin/sh
# Usage: libtorch.sh PREFIX STUBS DEVICE
# Puts libtorch 2.1, the version that gotch is written for, under PREFIX unless it is
# there, and the empty CUDA libraries that gotch's link line asks for under STUBS.
set -eu
prefix=$1 stubs=$2 device=$3
version=2.1.2

fail() {
	echo "libtorch: $*" >&2
	exit 1
}

has_headers() { [ -f "$1/include/torch/csrc/api/include/torch/torch.h" ]; }

case $device in
cpu) conda_build='cpu_generic*' flavour=cpu ;;
cuda) conda_build='cuda120*' flavour=cu121 ;;
*) fail "DEVICE is \"$device\"; choose cpu or cuda" ;;
esac

from_conda() {
	# The OpenMP build of OpenBLAS shares its threads with libtorch's.
	"$1" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
		"libtorch=$version=$conda_build" 'libopenblas=*=*openmp*' >&2
}

from_archive() {
	[ -n "${LIBTORCH_URL:-}" ] || [ "$(uname -sm)" = "Linux x86_64" ] ||
		fail "PyTorch publishes no archive of libtorch $version for $(uname -sm); install micromamba, or set LIBTORCH"
	url=${LIBTORCH_URL:-https://download.pytorch.org/libtorch/$flavour/libtorch-cxx11-abi-shared-with-deps-$version%2B$flavour.zip}
	work=$(mktemp -d "$prefix.XXXXXX")
	trap 'rm -rf "$work"' EXIT
	curl --fail --location --progress-bar --output "$work/libtorch.zip" "$url" && unzip -q "$work/libtorch.zip" -d "$work" ||
		fail "cannot get $url with curl and unzip; install micromamba, or unpack libtorch $version yourself and set LIBTORCH"
	mv "$work/libtorch" "$prefix"
}

if [ -n "${LIBTORCH:-}" ]; then
	has_headers "$prefix" || fail "LIBTORCH is $prefix, which has no libtorch headers; set it to the folder that holds include/ and lib/, or unset it"
elif [ ! -f "$prefix/.complete" ]; then
	echo "Installing libtorch $version in $prefix. The first build after this takes about five minutes." >&2
	rm -rf "$prefix" # what an interrupted installation left
	mkdir -p "$(dirname "$prefix")"
	if conda=$(command -v micromamba || command -v mamba || command -v conda); then
		from_conda "$conda"
	else
		from_archive
	fi
	has_headers "$prefix" || fail "what was installed in $prefix is not libtorch"
	touch "$prefix/.complete"
fi

mkdir -p "$stubs"
for name in cuda cudart cublas cudnn caffe2_nvrtc nvrtc-builtins nvrtc nvToolsExt c10_cuda torch_cuda; do
	[ -s "$stubs/lib$name.a" ] || printf '!<arch>\n' >"$stubs/lib$name.a"
done
