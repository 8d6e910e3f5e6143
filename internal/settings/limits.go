package settings

import (
	"maps"
	"math"
	"slices"
	"strings"
)

// maxDepth bounds the nesting of a document. The TOML library has no bound, and takes
// memory in the square of the depth.
const maxDepth = 32

// tooDeep returns the line at which brackets or the parts of a key exceed maxDepth, or 0.
func tooDeep(document string) int {
	brackets, dots := 0, 0
	for at := 0; at < len(document); at++ {
		switch document[at] {
		case '"', '\'':
			at += stringLength(document[at:]) - 1
		case '#':
			comment, _, _ := strings.Cut(document[at:], "\n")
			at += len(comment) - 1
		case '[', '{':
			brackets++
		case ']', '}':
			brackets--
		case '.':
			dots++
		case '=', ',', '\n':
			dots = 0
		}
		if brackets+dots > maxDepth {
			return 1 + strings.Count(document[:at], "\n")
		}
	}
	return 0
}

// stringLength measures the string that opens s, with its quotes.
func stringLength(s string) int {
	quote := s[:1]
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(s, triple) {
		quote = triple
	}
	for at := len(quote); at < len(s); at++ {
		if s[at] == '\\' && s[0] == '"' {
			at++
		} else if strings.HasPrefix(s[at:], quote) {
			// Quotes may stand just before the closing three.
			return len(s) - len(strings.TrimLeft(s[at:], s[:1]))
		}
	}
	return len(s)
}

// notFinite finds the first key that holds nan or inf, which TOML allows and no setting does.
func notFinite(key string, value any) (string, bool) {
	switch value := value.(type) {
	case float64:
		return key, math.IsNaN(value) || math.IsInf(value, 0)
	case []any:
		return firstNotFinite(key, value)
	case []map[string]any:
		return firstNotFinite(key, value)
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			if inner, found := notFinite(key, value[key]); found {
				return inner, true
			}
		}
	}
	return "", false
}

func firstNotFinite[T any](key string, values []T) (string, bool) {
	for _, value := range values {
		if inner, found := notFinite(key, value); found {
			return inner, true
		}
	}
	return "", false
}
