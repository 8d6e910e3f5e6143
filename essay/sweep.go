package essay

import (
	"errors"
	"fmt"
	"io"

	"gecrank/essay/decoder"
	"gecrank/internal/parallel"
	"gecrank/nbest"
)

// sweep takes the essays of a spool through one pass.
type sweep struct {
	Pass
	number      int // from 0
	fingerprint string
	from        *spool

	decoding *decoder.Run
	failure  error // of the decoder; the essays that it had finished still count
}

// step is a sentence to correct or, after all those of a record, the record.
type step struct {
	sentence *Sentence
	list     *nbest.List
	record   *record
	finished bool // the record's essay has now been through the pass
}

// pending returns the indices of a record's sentences that the pass has to correct.
func (s *sweep) pending(r *record) (indices []int) {
	if r.Essay == nil || r.Passes != s.number {
		return nil
	}
	for i := range r.Essay.Sentences {
		if r.Essay.Sentences[i].needs(s.fingerprint) {
			indices = append(indices, i)
		}
	}
	return indices
}

func (s *sweep) sources(yield func([]string, error) bool) {
	for r, err := range s.from.records() {
		if err != nil {
			yield(nil, err)
			return
		}
		for _, i := range s.pending(r) {
			if !yield(r.Essay.Sentences[i].Target(), nil) {
				return
			}
		}
	}
}

// run gives emit every record in order, and tells progress of every sentence.
func (s *sweep) run(progress func(done, total int), emit func(r *record, finished bool) error) (err error) {
	done, total := 0, 0
	for _, err := range s.sources {
		if total++; err != nil {
			return err
		}
	}
	progress(done, total)
	if s.Decoder != nil {
		if s.decoding, err = s.Decoder.Start(s.sources); err != nil {
			return err
		}
		defer s.decoding.Close()
	}
	return parallel.Stream(s.batchSize(), s.steps(), s.work, func(steps []step) error {
		for _, step := range steps {
			if step.record == nil {
				done++
			} else if err := emit(step.record, step.finished); err != nil {
				return err
			}
		}
		progress(done, total)
		return nil
	})
}

// steps returns a function that gives each step, and then io.EOF.
func (s *sweep) steps() func() (step, error) {
	next := s.from.reader()
	var r *record
	var pending []int
	return func() (_ step, err error) {
		if r == nil {
			if r, err = next(); err != nil {
				s.checkDecoderEnd(err)
				return step{}, err
			}
			pending = s.pending(r)
		}
		if len(pending) > 0 && s.failure == nil {
			sentence := step{sentence: &r.Essay.Sentences[pending[0]]}
			if s.decoding != nil {
				sentence.list, err = s.decoding.Next()
			}
			if err == nil {
				pending = pending[1:]
				return sentence, nil
			}
			s.failure = fmt.Errorf("%s: %v", r.Essay.place(pending[0]), err) //nolint:errorlint // it must not pass for the end of input
		}
		end := step{record: r, finished: r.Essay != nil && r.Passes == s.number && len(pending) == 0}
		r = nil
		return end, nil
	}
}

// checkDecoderEnd makes sure, at the end of the spool, that the decoder has ended well too.
func (s *sweep) checkDecoderEnd(spoolErr error) {
	if !errors.Is(spoolErr, io.EOF) || s.decoding == nil || s.failure != nil {
		return
	}
	if _, err := s.decoding.Next(); !errors.Is(err, io.EOF) {
		s.failure = err
	}
}

func (s *sweep) work(steps []step) ([]step, error) {
	var sentences []*Sentence
	var lists []*nbest.List
	for _, step := range steps {
		if step.sentence != nil {
			sentences, lists = append(sentences, step.sentence), append(lists, step.list)
		}
	}
	return steps, s.correct(s.fingerprint, sentences, lists)
}
