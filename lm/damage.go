package lm

import (
	"errors"
	"fmt"
	"math"
	"runtime/debug"

	"gecrank/internal/files"
)

var (
	errNotFinite = errors.New("a weight is not a finite number")
	errWordID    = errors.New("a word's id lies outside the vocabulary")
	errTableFull = errors.New("a hash table has no empty bucket")
	errPointer   = errors.New("a pointer of the trie is out of order or out of range")
	errUnsorted  = errors.New("the words of the trie are out of order")
	errMisplaced = errors.New("a hash table has lost or misplaced entries")
	errSpellings = errors.New("the list of words disagrees with the vocabulary")
	errChecksum  = errors.New("its checksum does not match")
	errShrunk    = errors.New("it shrank or became unreadable while in use")
)

func damage(cause error) error {
	return fmt.Errorf("the model is damaged: %w; copy or build it again", cause)
}

func damaged(name string, cause error) error { return &files.Error{Name: name, Err: damage(cause)} }

func finite(x float32) bool { return x >= -math.MaxFloat32 && x <= math.MaxFloat32 }

// checkFinite checks the little-endian floats in data.
func checkFinite(data []byte) error {
	for ; len(data) >= floatSize; data = data[floatSize:] {
		if !finite(floatAt(data, 0)) {
			return errNotFinite
		}
	}
	return nil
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
