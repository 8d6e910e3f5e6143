package gold

import "gecrank/edit"

// ErrorCounts compares the source with its most lenient annotator's correction, as
// Junczys-Dowmunt and Grundkiewicz (2016) do. matched is the length of their longest
// common subsequence; changed counts the other tokens, a deletion and an insertion
// at one place as one. A sentence that every annotator rewrote entirely gives zeros.
func (s *Sentence) ErrorCounts() (changed, matched int) {
	var table edit.Table[string]
	for _, a := range s.Annotations {
		c, m := diffCounts(&table, s.Source, a.Apply(s.Source))
		if m > 0 && (matched == 0 || c*matched < changed*m) {
			changed, matched = c, m
		}
	}
	return changed, matched
}

// ErrorRate is the share of changed tokens, from 0 to 1, by ErrorCounts.
func ErrorRate(sentences []Sentence) float64 {
	changed, all := 0, 0
	for i := range sentences {
		c, m := sentences[i].ErrorCounts()
		changed, all = changed+c, all+c+m
	}
	return float64(changed) / float64(max(1, all))
}

func diffCounts(table *edit.Table[string], a, b []string) (changed, matched int) {
	// When a substitution costs 2, a cheapest path keeps a longest common subsequence.
	table.Fill(a, b, 2)
	deleted, inserted := 0, 0
	for i, j := len(a), len(b); i > 0 || j > 0; {
		switch {
		case i > 0 && j > 0 && a[i-1] == b[j-1]:
			changed, matched = changed+max(deleted, inserted), matched+1
			i, j, deleted, inserted = i-1, j-1, 0, 0
		case i > 0 && table.At(i-1, j)+1 == table.At(i, j):
			i, deleted = i-1, deleted+1
		default:
			j, inserted = j-1, inserted+1
		}
	}
	return changed + max(deleted, inserted), matched
}
