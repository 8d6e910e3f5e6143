package essay

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"gecrank/internal/files"
	"gecrank/qe"
)

// Batch corrects files of essays. It holds a few essays in memory at a time, and makes one
// pass over all of them before the next, so that only one decoder runs at once.
type Batch struct {
	Inputs []Input
	Reading
	Passes    []Pass
	Estimator *qe.Model // if not nil, estimates the quality of each corrected sentence

	Output Output
	Folder string    // gets a file for each input, and the work that another run can skip
	Writer io.Writer // gets the output if there is no Folder
	Again  bool      // redo what an earlier run has finished

	// These may be nil. They are called by one goroutine.
	Visit    func(*Essay) error          // is given each finished essay, in order
	Warn     func(error)                 // is told what cannot be read, or is left unchecked
	Progress func(pass, done, total int) // counts passes from 0, and their sentences
}

// Summary counts what a batch has done.
type Summary struct {
	Essays     int // finished
	Stored     int // of those, by an earlier run
	Edits      int
	Unfinished int // because the decoder failed
	Faults     int // files and rows that could not be read or written, each given to Warn
}

// run is the state of one run of a batch.
type run struct {
	*Batch
	Summary
	documents []document
	store     store
	passes    []string // fingerprints, of each pass
	stages    []string // and of the passes up to each
}

// document is what is known of an input once it has been read.
type document struct {
	encoding encoding
	digest   string
	failed   bool // it gets no output
	redone   bool // some essay in it was not finished by an earlier run
}

// Run corrects the inputs. An unreadable essay counts in the summary and is no error. If
// the decoder fails, the essays before that point are finished and written all the same.
func (b *Batch) Run() (Summary, error) {
	r := &run{Batch: b, documents: make([]document, len(b.Inputs))}
	err := r.run()
	return r.Summary, err
}

func (r *run) run() error {
	if len(r.Passes) == 0 {
		return errors.New("a batch needs at least one pass")
	}
	out, err := r.newSink()
	if err != nil {
		return err
	}
	defer out.close()
	if err := r.openStore(); err != nil {
		return err
	}
	records, err := newSpool()
	if err != nil {
		return err
	}
	defer func() { records.file.Close() }()
	for k := 0; k < len(r.Inputs) && records.err == nil; k++ {
		r.read(k, records)
	}
	var failure error
	for number, pass := range r.Passes {
		next, err := newSpool()
		if err != nil {
			return err
		}
		emit := next.add
		if number == len(r.Passes)-1 {
			emit = out.write
		}
		s := &sweep{Pass: pass, number: number, fingerprint: r.passes[number], from: records}
		err = r.sweep(s, emit)
		records.file.Close()
		if records = next; err != nil {
			return err
		}
		failure = cmp.Or(failure, s.failure)
	}
	return failure
}

func (r *run) openStore() error {
	stage := storeVersion
	for _, pass := range r.Passes {
		fingerprint, err := pass.fingerprint()
		if err != nil {
			return err
		}
		stage = digest(stage, fingerprint)
		r.passes, r.stages = append(r.passes, fingerprint), append(r.stages, stage)
	}
	if r.Folder == "" {
		return nil
	}
	r.store = store(filepath.Join(r.Folder, storeFolder))
	if err := os.MkdirAll(string(r.store), 0o777); err != nil {
		return fmt.Errorf("cannot write to %s: %w; name another folder with --out", r.Folder, err)
	}
	return nil
}

// read adds the records of an input to the spool, whose failures come to light later.
func (r *run) read(k int, records *spool) {
	const rowsShown = 5
	d, input := &r.documents[k], r.Inputs[k]
	essays := 0
	var skipped []error
	rows := 0
	in := reader{Reading: r.Reading, Input: input}
	in.skip = func(err error) {
		if rows++; rows <= rowsShown {
			skipped = append(skipped, err)
		}
	}
	in.emit = func(rec *record) {
		d.digest = digest(d.digest, rec.text())
		if rec.Input = k; rec.Essay != nil {
			essays++
			r.resume(rec)
			d.redone = d.redone || !rec.Stored
		}
		_ = records.add(rec)
	}
	err := input.fault
	if err == nil {
		var file io.ReadCloser
		if file, err = files.Open(input.Path); err == nil {
			err = in.read(file)
			file.Close()
		}
	}
	if err == nil && essays == 0 && rows > 0 {
		err = skipped[0] // it is the file that is wrong, or the name of the column
	}
	if d.encoding, d.failed = in.encoding, err != nil; d.failed {
		r.fault(err)
		return
	}
	for _, err := range skipped {
		r.warn(fmt.Errorf("%w (the row is copied as it is)", err))
	}
	if r.Faults += rows; rows > rowsShown {
		r.warn(in.errorf(0, "%d more rows cannot be read", rows-rowsShown))
	}
	_ = records.add(&record{Input: k, Last: true})
}

// resume gives a record that has just been read the work of an earlier run.
func (r *run) resume(rec *record) {
	if !r.Again {
		rec.Passes = r.store.restore(rec.Essay, r.stages)
		rec.Stored = rec.Passes == len(r.Passes)
	}
	for i := range rec.Essay.Sentences {
		if s := &rec.Essay.Sentences[i]; tooLong(s.Source()) {
			s.Unchecked = fmt.Sprintf("it is over the limit of %d tokens or %d bytes, and may lack full stops", MaxSentenceTokens, MaxSentenceBytes)
		}
	}
}

func (r *run) sweep(s *sweep, emit func(*record) error) error {
	progress := func(done, total int) {
		if r.Progress != nil {
			r.Progress(s.number, done, total)
		}
	}
	return s.run(progress, func(rec *record, finished bool) error {
		if finished {
			if err := r.store.save(rec.Essay, r.stages[s.number]); err != nil {
				return err
			}
			rec.Passes++
		}
		return emit(rec)
	})
}

func (r *run) warn(err error) {
	if r.Warn != nil {
		r.Warn(err)
	}
}

func (r *run) fault(err error) {
	r.Faults++
	r.warn(err)
}
