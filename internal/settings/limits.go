package settings

import (
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
)

// maxDepth bounds the nesting of a document. The TOML library has no bound, and takes
// memory in the square of the depth.
const maxDepth = 32

var stringOrComment = regexp.MustCompile(`(?s)"""(?:\\.|[^\\])*?"{3,5}|'''.*?'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|#[^\n]*`)

// tooDeep returns the line at which brackets or the parts of a key exceed maxDepth, or 0.
func tooDeep(document string) int {
	bare := stringOrComment.ReplaceAllStringFunc(document, func(s string) string { return strings.Repeat("\n", strings.Count(s, "\n")) })
	line, brackets, dots := 1, 0, 0
	for _, c := range []byte(bare) {
		switch c {
		case '[', '{':
			brackets++
		case ']', '}':
			brackets--
		case '.':
			dots++
		case '=', ',':
			dots = 0
		case '\n':
			line, dots = line+1, 0
		}
		if brackets+dots > maxDepth {
			return line
		}
	}
	return 0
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
