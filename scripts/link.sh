#!/bin/sh
# Usage: go build -ldflags '-extld link.sh'
# Links a binary that finds libtorch in ../lib/gecrank beside itself, and nowhere else.
# The run path to the builder's libtorch comes from CGO_LDFLAGS. It is taken out here,
# because any change to that variable compiles gotch again.
for arg; do
	shift
	case $arg in
	-Wl,-rpath,*) arg=-Wl,-rpath-link,${arg#-Wl,-rpath,} ;;
	esac
	set -- "$@" "$arg"
done
exec ${CXX:-g++} "$@" '-Wl,-rpath,$ORIGIN/../lib/gecrank'
