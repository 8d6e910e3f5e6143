package shard

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"gecrank/internal/files"
)

// Join writes the results in the shard files at paths, which may come in any order, as one
// process would have written them. It holds one line of each.
//
// A shard that is missing, doubled or from another model is refused before anything is
// written. Other faults show on the way, or at the end; what was written until then is in
// step with the source, but must not be used.
func Join(w io.Writer, paths []string) error {
	var shards []*reader
	for _, path := range paths {
		lines, err := files.OpenLines(path)
		if err != nil {
			return err
		}
		defer lines.Close()
		r, err := newReader(lines)
		if err != nil {
			return err
		}
		shards = append(shards, r)
	}
	slices.SortStableFunc(shards, func(a, b *reader) int { return cmp.Compare(a.part.Index, b.part.Index) })
	if err := checkComplete(shards); err != nil {
		return err
	}
	sentences, err := interleave(w, shards)
	if err != nil {
		return err
	}
	return checkSameInput(shards, sentences)
}

// checkComplete wants each part of one job once. The shards are sorted.
func checkComplete(shards []*reader) error {
	if len(shards) == 0 {
		return errors.New("no shards to join")
	}
	first := shards[0]
	for i, r := range shards[1:] {
		switch before := shards[i]; {
		case r.part.Count != first.part.Count:
			return files.Errorf(r.lines.Name(), 0, "is shard %v, but %s is shard %v; join only the shards of one run", r.part, first.lines.Name(), first.part)
		case r.job != first.job:
			return files.Errorf(r.lines.Name(), 0, "was made with another model or form of output than %s; run all shards with one command", first.lines.Name())
		case r.part == before.part:
			return files.Errorf(r.lines.Name(), 0, "is shard %v, and so is %s; name each shard once", r.part, before.lines.Name())
		}
	}
	count := first.part.Count
	if len(shards) == count {
		return nil
	}
	const shown = 10
	var missing []string
	for index, rest := 1, shards; index <= count && len(missing) < shown; index++ {
		if len(rest) > 0 && rest[0].part.Index == index {
			rest = rest[1:]
		} else {
			missing = append(missing, Part{index, count}.String())
		}
	}
	if more := count - len(shards) - len(missing); more > 0 {
		missing = append(missing, fmt.Sprintf("and %d more", more))
	}
	return fmt.Errorf("missing shards: %s; run their jobs, and name all %d files", strings.Join(missing, ", "), count)
}

// interleave takes a sentence from each shard in turn until one has ended, and returns
// how many it wrote.
func interleave(w io.Writer, shards []*reader) (sentences int, err error) {
	var line []byte
	for ; ; sentences++ {
		r, due := shards[sentences%len(shards)], sentences+1
		if r.sentence == 0 {
			return sentences, nil
		}
		if r.sentence != due {
			return sentences, r.damaged(fmt.Sprintf("sentence %d stands where sentence %d should", r.sentence, due))
		}
		for r.sentence == due {
			// Only the next line shows that this one was not cut short.
			line = append(line[:0], r.line...)
			if err := r.advance(); err != nil {
				return sentences, err
			}
			if _, err := w.Write(line); err != nil {
				return sentences, err
			}
		}
	}
}

// checkSameInput wants all shards at their ends, having read the same lists.
func checkSameInput(shards []*reader, sentences int) error {
	ended := shards[sentences%len(shards)]
	for _, r := range shards {
		if r.sentence != 0 || r.input != ended.input {
			return files.Errorf(r.lines.Name(), 0, "was made from other lists or sources than %s; run all shards on the same, finished files", ended.lines.Name())
		}
	}
	if sentences != ended.input.sentences {
		return ended.damaged(fmt.Sprintf("there are results for %d of %d sentences", sentences, ended.input.sentences))
	}
	return nil
}
