package lm

import (
	"errors"
	"runtime/debug"

	"gecrank/internal/files"
)

var (
	errNotFinite = errors.New("a weight is not a finite number")
	errWordID    = errors.New("a word's id lies outside the vocabulary")
	errTableFull = errors.New("a hash table has no empty bucket")
	errShrunk    = errors.New("it shrank or became unreadable while in use")
)

func damaged(name string, cause error) error {
	return files.Errorf(name, 0, "the model is damaged: %w; copy or build it again", cause)
}

// trapFaults and catchFault, used as "defer catchFault(trapFaults(), &err)", turn
// into an error the signal that comes of reading a mapped file which another
// program has truncated, as cp does to its target.
func trapFaults() (previous bool) { return debug.SetPanicOnFault(true) }

func catchFault(previous bool, err *error) {
	debug.SetPanicOnFault(previous)
	switch r := recover().(type) {
	case nil:
	case interface{ Addr() uintptr }:
		*err = errShrunk
	default:
		panic(r)
	}
}
