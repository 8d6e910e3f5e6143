// Package suggest words the errors for misspelt names.
package suggest

import (
	"fmt"
	"slices"
	"strings"

	"gecrank/edit"
)

// Unknown returns an error for a name that is none of the known ones, naming the
// nearest. what says what kind of name it is, such as "key".
func Unknown(what, name string, known []string) error {
	known = slices.Sorted(slices.Values(known))
	nearest, least := "", len(name)/2+2
	for _, k := range known {
		if d := edit.Align(letters(name), letters(k)).Counts().Distance(); d < least {
			nearest, least = k, d
		}
	}
	if nearest != "" {
		return fmt.Errorf("unknown %s %q; did you mean %q?", what, name, nearest)
	}
	return fmt.Errorf("unknown %s %q; choose from: %s", what, name, strings.Join(known, ", "))
}

func letters(name string) []string {
	const longestCompared = 100
	return strings.Split(strings.ToLower(name[:min(len(name), longestCompared)]), "")
}
