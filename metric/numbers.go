package metric

import (
	"strings"

	"gecrank/internal/files"
	"gecrank/text"
)

// LoadNumbers reads labels or estimates: a file of one finite number per line, or
// standard input for "-". Blank lines at its end are ignored.
func LoadNumbers(path string) ([]float64, error) {
	lines, err := files.ReadLines(path)
	if err != nil {
		return nil, err
	}
	for len(lines) > 0 && files.Blank(lines[len(lines)-1]) {
		lines = lines[:len(lines)-1]
	}
	if len(lines) == 0 {
		return nil, files.Errorf(files.Name(path), 0, "no numbers; expected one on each line, as gecrank qe label and qe score write them")
	}
	numbers := make([]float64, len(lines))
	for i, line := range lines {
		line = strings.TrimSpace(line)
		var ok bool
		if numbers[i], ok = text.Number(line); !ok {
			return nil, files.Errorf(files.Name(path), i+1, "%.40q is not a finite number; expected one on each line, as gecrank qe label and qe score write them", line)
		}
	}
	return numbers, nil
}
