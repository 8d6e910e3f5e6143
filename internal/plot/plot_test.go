package plot

import (
	"encoding/xml"
	"io"
	"math"
	"math/rand"
	"slices"
	"strings"
	"testing"
	"testing/quick"
)

func labels(s scale) []string {
	var labels []string
	for _, t := range s.ticks(s.share) {
		labels = append(labels, t.Label)
	}
	return labels
}

func TestTicks(t *testing.T) {
	for _, c := range []struct {
		axis   Axis
		values []float64
		want   string
	}{
		{Axis{}, []float64{0.03, 0.98}, "0.0 0.2 0.4 0.6 0.8 1.0"},
		{Axis{}, []float64{0.3, 0.7}, "0.3 0.4 0.5 0.6 0.7"},
		{Axis{}, []float64{1, 2, 3}, "1 2 3"},
		{Axis{}, []float64{-12, 17}, "-15 -10 -5 0 5 10 15 20"},
		{Axis{Max: 40}, []float64{34.8, 38.3}, "0 10 20 30 40"},
		{Axis{}, []float64{5, 5}, "4 5 6"},
		{Axis{}, nil, "0 1"},
	} {
		if got := strings.Join(labels(newScale(c.axis, c.values)), " "); got != c.want {
			t.Errorf("ticks for %v are %s, want %s", c.values, got, c.want)
		}
	}
}

func TestScaleCoversAnyValuesWithDistinctLabels(t *testing.T) {
	covers := func(a, b int32, exponent, closeness int8) bool {
		low := float64(a) * math.Pow10(2*int(exponent))
		high := low + float64(b)*math.Pow10(2*int(exponent)-int(closeness&15))
		s := newScale(Axis{}, []float64{low, high})
		inside := func(v float64) bool { return s.share(v) > -1e-6 && s.share(v) < 1+1e-6 }
		all := labels(s)
		return inside(low) && inside(high) && len(all) >= 2 && len(all) <= maxSteps+2 && len(slices.Compact(all)) == len(all)
	}
	if err := quick.Check(covers, &quick.Config{MaxCount: 5000, Rand: rand.New(rand.NewSource(1))}); err != nil {
		t.Error(err)
	}
}

func TestWriteSVG(t *testing.T) {
	var svg strings.Builder
	err := WriteSVG(&svg, Chart{
		Title: "a < b & c", X: Axis{Title: "Epoch"}, Y: Axis{Title: "Loss"}, Diagonal: true,
		Series: []Series{
			{Name: "train", X: []float64{0, 1, 4}, Y: []float64{2, 1, 0}, Line: true},
			{Name: "</svg>", X: []float64{3}, Y: []float64{1.5}},
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	var parsed struct {
		Texts []string `xml:"g>text"`
		Keys  []string `xml:"g>g>text"`
	}
	if err := xml.Unmarshal([]byte(svg.String()), &parsed); err != nil {
		t.Fatal(err)
	}
	if got, want := strings.Join(append(parsed.Texts, parsed.Keys...), "|"), "a < b & c|0|1|2|3|4|0.0|0.5|1.0|1.5|2.0|Epoch|Loss|train|</svg>"; got != want {
		t.Errorf("texts are %s, want %s", got, want)
	}
	// x runs from 0 to 4 over 400 pixels, and y from 2 down to 0 over 300.
	for _, want := range []string{`"line" points="0,0 100,150 400,300 "`, `"diagonal" points="0,300 200,0 "`, `d="M300 75m`} {
		if !strings.Contains(svg.String(), want) {
			t.Errorf("no %s in\n%s", want, &svg)
		}
	}
}

func TestPanelsFillRowsEvenly(t *testing.T) {
	p := arrange(make([]Chart, 4))
	if last := p.Panels[3]; p.Width != 1000 || p.Height != 796 || last.Left != 576 || last.Top != 438 {
		t.Errorf("picture is %d by %d with the last panel at %d, %d; want two rows of two", p.Width, p.Height, last.Left, last.Top)
	}
}

func TestUnplottableSeries(t *testing.T) {
	for _, y := range [][]float64{{}, {math.NaN()}, {math.Inf(-1)}} {
		err := WriteSVG(io.Discard, Chart{Series: []Series{{Name: "loss", X: []float64{1}, Y: y}}})
		if err == nil || !strings.Contains(err.Error(), `"loss"`) {
			t.Errorf("y = %v gave %v, want an error that names the series", y, err)
		}
	}
}
