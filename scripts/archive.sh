#!/bin/sh
# Usage: archive.sh DIR KIND BINARY [LIBTORCH]
# Writes DIR/gecrank-VERSION-KIND.tar.gz. GZIP_LEVEL trades time for size.
set -eu
dir=$1 kind=$2
shift 2
name=gecrank-$(bin/gecrank-static --version | cut -d ' ' -f 2)-$kind
mkdir -p "$dir"
work=$(mktemp -d "$dir/.XXXXXX")
trap 'rm -rf "$work"' EXIT
umask 022

sh scripts/install.sh "$work/$name" "$@"
sh scripts/licences.sh "$work/$name" "$@"
tar -C "$work" --owner=0 --group=0 --numeric-owner -cf "$work/archive.tar" "$name"
gzip -n "-${GZIP_LEVEL:-6}" "$work/archive.tar"
mv "$work/archive.tar.gz" "$dir/$name.tar.gz"
echo "$dir/$name.tar.gz"
