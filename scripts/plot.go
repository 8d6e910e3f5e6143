//go:build ignore

// Plot draws tab-separated columns from standard input as an SVG line chart. The first
// row has the titles and the first column is x.
//
//	go run scripts/plot.go TITLE Y-TITLE < table.tsv > plot.svg
package main

import (
	"log"
	"os"
	"strconv"
	"strings"

	"gecrank/internal/files"
	"gecrank/internal/plot"
)

func main() {
	rows, err := files.ReadLines(files.Stdin)
	if err != nil || len(os.Args) != 3 || len(rows) < 2 {
		log.Fatal("usage: plot TITLE Y-TITLE < TABLE; ", err)
	}
	titles := strings.Split(rows[0], "\t")
	columns := make([][]float64, len(titles))
	for _, row := range rows[1:] {
		for i, field := range strings.Split(row, "\t") {
			value, err := strconv.ParseFloat(field, 64)
			if err != nil {
				log.Fatal(err)
			}
			columns[i] = append(columns[i], value)
		}
	}
	chart := plot.Chart{Title: os.Args[1], X: plot.Axis{Title: titles[0]}, Y: plot.Axis{Title: os.Args[2]}}
	for i, title := range titles[1:] {
		chart.Series = append(chart.Series, plot.Series{Name: title, X: columns[0], Y: columns[i+1], Line: true})
	}
	if err := plot.WriteSVG(os.Stdout, chart); err != nil {
		log.Fatal(err)
	}
}
