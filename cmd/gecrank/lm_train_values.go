package main

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"
)

// thresholds is the value of --prune. It takes 0,1,1 and also, as lmplz does, the
// numbers as separate arguments.
type thresholds struct {
	flags  *pflag.FlagSet
	values []int
	at     int // how many file arguments came before the flag
}

func (t *thresholds) Type() string   { return "COUNTS" }
func (t *thresholds) String() string { return "" }

func (t *thresholds) Set(s string) error {
	t.values, t.at = nil, t.flags.NArg()
	for _, field := range strings.Fields(strings.ReplaceAll(s, ",", " ")) {
		value, err := strconv.Atoi(field)
		if err != nil {
			return errors.New("expected whole numbers, such as 0,1,1")
		}
		t.values = append(t.values, value)
	}
	return nil
}

// complete takes from args the numbers that follow the flag's own.
func (t *thresholds) complete(args []string) (values []int, rest []string) {
	values, end := t.values, t.at
	for ; len(t.values) == 1 && end < len(args); end++ {
		value, err := strconv.Atoi(args[end])
		if err != nil {
			break
		}
		values = append(values, value)
	}
	return values, slices.Concat(args[:t.at], args[end:])
}

// byteSize is a flag's value such as 500M, in powers of 1024.
type byteSize int64

func (b *byteSize) Type() string { return "SIZE" }

func (b *byteSize) String() string {
	return strconv.FormatFloat(float64(*b)/(1<<30), 'g', -1, 64) + "G"
}

func (b *byteSize) Set(s string) error {
	s = strings.TrimSuffix(strings.TrimSuffix(strings.ToUpper(s), "B"), "I")
	for i, unit := range []string{"K", "M", "G", "T"} {
		number, ok := strings.CutSuffix(s, unit)
		value, err := strconv.ParseFloat(number, 64)
		if value *= float64(int64(1) << (10 * (i + 1))); ok && err == nil && value >= 1 && value < 1<<60 {
			*b = byteSize(value)
			return nil
		}
	}
	return errors.New("expected a size with its unit, such as 500M or 8G")
}
