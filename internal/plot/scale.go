package plot

import (
	"math"
	"slices"
	"strconv"
)

const (
	// maxValue leaves room to round a range outwards without overflow.
	maxValue = 1e300

	// maxSteps is the most intervals that the data's own range is cut into.
	maxSteps = 7
)

// scale is a range that runs from one multiple of step to another.
type scale struct{ first, last, step float64 }

// newScale picks a step of 1, 2 or 5 times a power of ten. Whole numbers, such as
// counts and epochs, get no ticks between them.
func newScale(a Axis, values []float64) scale {
	if a.Min != a.Max {
		values = append(slices.Clone(values), a.Min, a.Max)
	}
	low, high := 0.0, 1.0
	if len(values) > 0 {
		low, high = slices.Min(values), slices.Max(values)
	}
	// Labels could not tell the ends of a narrower range apart.
	if size := max(math.Abs(low), math.Abs(high)); high-low <= max(size*1e-6, 1/maxValue) {
		pad := max(size/10, 0.5)
		low, high = low-pad, high+pad
	}
	least := (high - low) / maxSteps
	if !slices.ContainsFunc(values, func(v float64) bool { return v != math.Trunc(v) }) {
		least = max(least, 1)
	}
	power := math.Pow10(int(math.Floor(math.Log10(least))))
	step := 10 * power
	for _, factor := range []float64{5, 2, 1} {
		if factor*power >= least {
			step = factor * power
		}
	}
	const slack = 1e-9 // so that 0.3/0.1 counts as 3
	return scale{math.Floor(low/step + slack), math.Ceil(high/step - slack), step}
}

func (s scale) low() float64  { return s.first * s.step }
func (s scale) high() float64 { return s.last * s.step }

// share is how far along the scale v lies, from 0 to 1.
func (s scale) share(v float64) float64 { return (v/s.step - s.first) / (s.last - s.first) }

type tick struct {
	At    float64
	Label string
}

// ticks labels each step, at the position that place gives its value.
func (s scale) ticks(place func(float64) float64) []tick {
	var ticks []tick
	for i := int(s.first); i <= int(s.last); i++ {
		v := float64(i) * s.step
		label := strconv.FormatFloat(v, 'g', 8, 64)
		if s.step >= 1e-4 && s.step < 1 {
			label = strconv.FormatFloat(v, 'f', int(math.Ceil(-math.Log10(s.step)-1e-9)), 64)
		}
		ticks = append(ticks, tick{place(v), label})
	}
	return ticks
}
