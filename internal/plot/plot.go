// Package plot draws scatter plots and line charts as SVG.
package plot

import (
	_ "embed" // for the template
	"fmt"
	"html/template"
	"io"
	"math"
	"slices"
)

// Chart is a pair of axes and what is drawn between them.
type Chart struct {
	Title    string
	X, Y     Axis
	Series   []Series
	Diagonal bool // draw the line y = x
}

// Axis is a linear scale that covers the data, rounded outwards to a tick.
type Axis struct {
	Title    string
	Min, Max float64 // a range to cover as well, unless the two are equal
}

// Series is a set of points. It appears in the legend if it has a name.
type Series struct {
	Name string
	X, Y []float64
	Line bool // join the points in order
}

//go:embed plot.svg.tmpl
var source string

// WriteSVG writes one picture of the charts, up to three in a row.
func WriteSVG(w io.Writer, charts ...Chart) error {
	for _, c := range charts {
		if err := c.check(); err != nil {
			return err
		}
	}
	// Parsed here, so that commands which draw nothing start no slower.
	t, err := template.New("plot").Parse(source)
	if err != nil {
		return err
	}
	return t.Execute(w, arrange(charts))
}

func (c Chart) check() error {
	for _, s := range c.Series {
		if len(s.X) != len(s.Y) {
			return fmt.Errorf("cannot plot %q: %d x values but %d y values", s.Name, len(s.X), len(s.Y))
		}
		for _, v := range slices.Concat(s.X, s.Y) {
			if math.IsNaN(v) || math.Abs(v) > maxValue {
				return fmt.Errorf("cannot plot %q: %v is out of range", s.Name, v)
			}
		}
	}
	return nil
}
