package essay

import (
	"fmt"
	"io"

	"gecrank/internal/files"
	"gecrank/internal/scratch"
)

// sink takes the records from the last pass. A file's output gathers in a draft, and
// reaches the folder only when all its essays are finished.
type sink struct {
	*run
	paths   []string // by input; nil without a folder
	draft   *scratch.File
	current int // the input that is being written
}

func (r *run) newSink() (s *sink, err error) {
	s = &sink{run: r, current: -1}
	if r.Folder == "" {
		return s, nil
	}
	if s.paths, err = r.OutputPaths(); err != nil {
		return nil, err
	}
	s.draft, err = scratch.New()
	return s, err
}

func (s *sink) close() {
	if s.draft != nil {
		s.draft.Close()
	}
}

func (s *sink) write(rec *record) error {
	d := &s.documents[rec.Input]
	if e := rec.Essay; e != nil && rec.Passes < len(s.Passes) {
		s.Unfinished++
		d.failed = true
	} else if e != nil {
		if err := s.finish(rec); err != nil {
			return err
		}
	}
	if d.failed {
		return nil
	}
	output, err := s.Output.render(rec, d.encoding)
	if err != nil {
		d.failed = true
		s.fault(err)
		return nil
	}
	w := s.Writer
	if s.draft != nil {
		w = s.draft
	}
	if rec.Input != s.current {
		if s.current, output = rec.Input, s.Output.opening(d.encoding)+output; s.draft != nil {
			err = s.draft.Reset()
		}
	}
	if err == nil {
		_, err = io.WriteString(w, output)
	}
	if err == nil && rec.Last && s.draft != nil {
		err = s.publish(rec.Input)
	}
	return err
}

// finish does what remains for an essay that has been through all passes.
func (s *sink) finish(rec *record) error {
	e := rec.Essay
	if s.Essays++; rec.Stored {
		s.Stored++
	}
	for i, sentence := range e.Sentences {
		if s.Edits += len(e.Changes(i)); sentence.Unchecked != "" {
			s.warn(fmt.Errorf("%s: the sentence %.40q is left as it is: %s", e.place(i), e.Text[sentence.Tokens[0].Start:], sentence.Unchecked))
		}
	}
	if s.Estimator != nil {
		if err := e.estimate(s.Estimator); err != nil {
			return err
		}
	}
	if s.Visit != nil {
		return s.Visit(e)
	}
	return nil
}

// publish moves the draft to the folder, unless the file there came of the same work. The
// teacher may have gone on in it by hand.
func (s *sink) publish(input int) error {
	d, path := s.documents[input], s.paths[input]
	receipt := digest("output", s.Inputs[input].Name, string(s.Output.Form))
	made := digest(s.stages[len(s.stages)-1], d.digest, fmt.Sprint(d.encoding, s.Reading, s.Output))
	if s.Estimator != nil && s.Output.Form == Edits { // no other form shows the estimates
		made = digest(made, s.Estimator.Fingerprint())
	}
	if !d.redone && s.store.get(receipt) == made && exists(path) {
		return nil
	}
	if err := s.store.put(receipt, ""); err != nil {
		return err
	}
	err := files.WriteWhole(path, func(w io.Writer) error {
		_, err := io.Copy(w, s.draft.Reader())
		return err
	})
	if err != nil {
		return fmt.Errorf("%w; the earlier files are whole, and the same command goes on from here", err)
	}
	return s.store.put(receipt, made)
}
