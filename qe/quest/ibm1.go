package quest

const (
	ibmIterations = 5

	// maxAligned is the longest sentence that IBM-1 learns from, since a pair costs
	// the product of its lengths.
	maxAligned = 100

	// nullWord is the source of the target words that translate nothing.
	nullWord = ""
)

// translation is the probability of a target word given a source word.
type translation struct {
	source, target string
	probability    float64
}

// ibm1 estimates IBM Model 1 (Brown et al. 1993) by expectation maximisation from
// a uniform start. It returns every two words that share a pair of sentences.
func ibm1(sources, targets [][]string, iterations int) []translation {
	table, choices := cooccurrences(sources, targets)
	counts := make([]float64, len(table))
	for range iterations {
		clear(counts)
		for _, entries := range choices {
			sum := 0.0
			for _, e := range entries {
				sum += table[e].probability
			}
			for _, e := range entries {
				counts[e] += table[e].probability / sum
			}
		}
		totals := map[string]float64{}
		for e, t := range table {
			totals[t.source] += counts[e]
		}
		for e, t := range table {
			table[e].probability = counts[e] / totals[t.source]
		}
	}
	return table
}

// cooccurrences makes the table, and lists for each target token the entries that
// could explain it, so that the iterations look up no word pairs.
func cooccurrences(sources, targets [][]string) (table []translation, choices [][]int32) {
	entryOf := map[string]map[string]int32{} // by target word, then source word
	for i, source := range sources {
		if max(len(source), len(targets[i])) > maxAligned {
			continue
		}
		source = append([]string{nullWord}, source...)
		for _, t := range targets[i] {
			row := entryOf[t]
			if row == nil {
				row = map[string]int32{}
				entryOf[t] = row
			}
			entries := make([]int32, len(source))
			for j, s := range source {
				e, ok := row[s]
				if !ok {
					e = int32(len(table))
					row[s], table = e, append(table, translation{s, t, 1})
				}
				entries[j] = e
			}
			choices = append(choices, entries)
		}
	}
	return table, choices
}
