package files

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"
)

// WriteWhole replaces the file at path with what write produces, or leaves it as
// it was if anything fails. Missing folders are made. A name ending in .gz, .zst
// or .xz is compressed, and "-" is standard output.
func WriteWhole(path string, write func(io.Writer) error) error {
	if isStdout(path) {
		return encode(os.Stdout, path, write)
	}
	// Renaming would replace a device or a pipe, not write to it.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		f, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return errors.Join(encode(f, path, write), f.Close())
	}
	pending, err := newPending(path)
	if err != nil {
		return err
	}
	unfinished.Store(pending.Name(), nil)
	defer unfinished.Delete(pending.Name())
	defer pending.Cleanup() //nolint:errcheck // only removes the temporary file after a failure
	if err = encode(pending, path, write); err == nil {
		err = pending.CloseAtomicallyReplace()
	}
	// The temporary file's name would mean nothing to the user.
	if failed, ok := errors.AsType[*fs.PathError](err); ok && failed.Path == pending.Name() {
		return Errorf(path, 0, "cannot be written, and is left as it was: %w; make room on its disk, or write it elsewhere", failed.Err)
	}
	return err
}

// isStdout knows /dev/stdout too. That may lead to a file which the shell appends to, and
// replacing it would lose what it held.
func isStdout(path string) bool { return path == "-" || path == "/dev/stdout" || path == "/dev/fd/1" }

// WriteBytes is WriteWhole for content that is already in memory.
func WriteBytes(path string, data []byte) error {
	return WriteWhole(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// CheckWritable reports now the error that WriteWhole would otherwise report
// after long work.
func CheckWritable(path string) error {
	info, err := os.Stat(path)
	if err == nil && info.IsDir() {
		return Errorf(path, 0, "is a folder; name a file to write")
	}
	if isStdout(path) || err == nil && !info.Mode().IsRegular() {
		return nil
	}
	pending, err := newPending(path)
	if err != nil {
		return err
	}
	return pending.Cleanup()
}

func newPending(path string) (*pendingFile, error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, fmt.Errorf("cannot write %s: %w", path, err)
	}
	pending, err := createPending(dir, path)
	if err != nil {
		return nil, fmt.Errorf("cannot write %s: %w", path, err)
	}
	return pending, nil
}

func encode(w io.Writer, path string, write func(io.Writer) error) (err error) {
	var packer io.WriteCloser
	switch filepath.Ext(path) {
	case ".gz":
		packer = gzip.NewWriter(w)
	case ".zst":
		packer, err = zstd.NewWriter(w)
	case ".xz":
		packer, err = xz.NewWriter(w)
	}
	if err != nil {
		return err
	}
	if packer != nil {
		defer func() { err = errors.Join(err, packer.Close()) }()
		w = packer
	}
	buffered := bufio.NewWriterSize(w, bufferSize)
	if err := write(buffered); err != nil {
		return err
	}
	return buffered.Flush()
}

// SameFile reports whether two paths name one existing file.
func SameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
