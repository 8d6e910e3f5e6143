package text

import (
	"math"
	"strconv"
)

// Number reads a score, a weight or a label. NaN and the infinities are not numbers here,
// since they would decide every comparison in silence.
func Number(token string) (value float64, ok bool) {
	value, err := strconv.ParseFloat(token, 64)
	return value, err == nil && !math.IsNaN(value) && !math.IsInf(value, 0)
}
