package plot

import (
	"math"
	"unicode/utf8"
)

// Sizes in pixels. Positions count from the top left corner of the plotting area.
const (
	areaWidth, areaHeight = 400, 300

	marginLeft, marginRight = 76, 24
	marginTop, marginBottom = 40, 58 // the legend goes below that

	legendRow   = 18
	legendKey   = 48 // an entry's marker and the space around its name
	letterWidth = 7  // generous for a 12-pixel font, since the viewer chooses the face

	maxColumns = 3
)

// Series differ in both colour and marker, so that they can be told apart in grey.
var (
	colours = []string{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#333333"}
	markers = []string{
		"m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0z", // circle
		"m-3-3h6v6h-6z",                      // square
		"m0-4l4 7h-8z",                       // triangle
		"m0-4l4 4l-4 4l-4-4z",                // diamond
	}
)

// picture, panel and drawing are what the template reads.
type picture struct {
	Width, Height int
	Panels        []panel
}

type panel struct {
	Chart
	Left, Top, Width, Height int
	Middle                   point
	XTicks, YTicks           []tick
	Identity                 []point // the visible part of y = x
	Drawings                 []drawing
	legendRows               int
}

type drawing struct {
	Series
	Colour, Marker string
	Opacity        float64
	Points         []point
	Key            point // where its legend entry starts
}

type point struct{ X, Y float64 }

func arrange(charts []Chart) picture {
	var p picture
	legendRows := 0
	for _, c := range charts {
		panel := newPanel(c)
		p.Panels, legendRows = append(p.Panels, panel), max(legendRows, panel.legendRows)
	}
	width, height := marginLeft+areaWidth+marginRight, marginTop+areaHeight+marginBottom+legendRows*legendRow
	rows := max(1, (len(charts)+maxColumns-1)/maxColumns)
	columns := max(1, (len(charts)+rows-1)/rows)
	for i := range p.Panels {
		p.Panels[i].Left, p.Panels[i].Top = i%columns*width+marginLeft, i/columns*height+marginTop
	}
	p.Width, p.Height = columns*width, rows*height
	return p
}

func newPanel(c Chart) panel {
	var xs, ys []float64
	for _, s := range c.Series {
		xs, ys = append(xs, s.X...), append(ys, s.Y...)
	}
	x, y := newScale(c.X, xs), newScale(c.Y, ys)
	across := func(v float64) float64 { return tenths(areaWidth * x.share(v)) }
	down := func(v float64) float64 { return tenths(areaHeight * (1 - y.share(v))) }

	p := panel{
		Chart: c, Width: areaWidth, Height: areaHeight, Middle: point{areaWidth / 2, areaHeight / 2},
		XTicks: x.ticks(across), YTicks: y.ticks(down),
	}
	if from, to := max(x.low(), y.low()), min(x.high(), y.high()); c.Diagonal && from < to {
		p.Identity = []point{{across(from), down(from)}, {across(to), down(to)}}
	}
	for i, s := range c.Series {
		d := drawing{Series: s, Colour: colours[i%len(colours)], Marker: markers[i%len(markers)], Opacity: 1}
		if !s.Line {
			// The more points there are, the fainter each is, so that density shows.
			d.Opacity = max(0.15, min(0.8, math.Round(1000/math.Sqrt(float64(len(s.X))))/100))
		}
		for j := range s.X {
			d.Points = append(d.Points, point{across(s.X[j]), down(s.Y[j])})
		}
		p.Drawings = append(p.Drawings, d)
	}
	p.placeLegend()
	return p
}

// placeLegend sets the entries below the axis, where they hide no data.
func (p *panel) placeLegend() {
	used := 0
	for i, d := range p.Drawings {
		if d.Name == "" {
			continue
		}
		width := legendKey + letterWidth*utf8.RuneCountInString(d.Name)
		if p.legendRows == 0 || used+width > areaWidth+marginRight {
			p.legendRows, used = p.legendRows+1, 0
		}
		p.Drawings[i].Key = point{float64(used), float64(areaHeight + marginBottom + (p.legendRows-1)*legendRow)}
		used += width
	}
}

// tenths keeps the file small, and the same on every processor.
func tenths(v float64) float64 { return math.Round(v*10) / 10 }
