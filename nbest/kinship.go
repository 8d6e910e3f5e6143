package nbest

import (
	"io"

	"gecrank/edit"
)

const (
	// neighbours is how many sentences away a shifted list's true source is sought.
	neighbours = 2

	// A decoder may garble one sentence in all its hypotheses, but not this many in a row.
	unlikeInARow = 3
)

// kinship notices lists that cannot belong to the source file although their ids fit.
type kinship struct {
	judged, run int
	runStart    *List
}

func (k *kinship) check(r *Reader, list *List) error {
	judged := false
	for i := range list.Hypotheses {
		tokens := list.Hypotheses[i].Tokens
		if edit.Comparable(list.Source, tokens) {
			if judged = true; !edit.Unlike(list.Source, tokens) {
				k.judged, k.run = k.judged+1, 0
				return nil
			}
		}
	}
	if !judged {
		return nil
	}
	for id := max(0, list.ID-neighbours); id <= list.ID+neighbours; id++ {
		other, _, err := r.sources.at(id)
		if err != nil {
			return err
		}
		if edit.Alike(other, list.FirstChoice()) {
			return r.errorf(list, "the list for sentence %d (id %d) is a correction of sentence %d of %s instead; a line was added or lost in one of the files (--allow-unlike skips this check)",
				list.ID+1, list.ID, id+1, r.sources.name)
		}
	}
	if k.judged, k.run = k.judged+1, k.run+1; k.run == 1 {
		k.runStart = list
	}
	if k.run == unlikeInARow {
		return k.unrelated(r)
	}
	return nil
}

// verdictAtEnd is io.EOF, unless a file too short for a full run had nothing in
// common with its sources.
func (k *kinship) verdictAtEnd(r *Reader) error {
	if k.run > 1 && k.run == k.judged {
		return k.unrelated(r)
	}
	return io.EOF
}

func (k *kinship) unrelated(r *Reader) error {
	return r.errorf(k.runStart, "from sentence %d on, the lists share few words with %s; the two files do not belong together (--allow-unlike skips this check)",
		k.runStart.ID+1, r.sources.name)
}
