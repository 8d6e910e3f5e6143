package lm

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/cespare/xxhash/v2"
)

// alwaysChecked is the size up to which Check is quick enough to be part of every opening.
const alwaysChecked = 2 << 20

// checkOnce reads a mapped file through for damage, unless it has passed before and has not
// been written to since. A damaged model gives wrong scores in silence, and a large one
// cannot be read through at every start. The record is an empty file in the user's cache
// folder; where that cannot be kept, the check is repeated.
func (m *Model) checkOnce(f *os.File) error {
	info, statErr := f.Stat()
	path, absErr := filepath.Abs(f.Name())
	cache, cacheErr := os.UserCacheDir()
	if statErr != nil || absErr != nil || cacheErr != nil || info.Size() <= alwaysChecked {
		return m.Check()
	}
	identity := xxhash.Sum64String(fmt.Sprintln(path, info.Size(), info.ModTime().UnixNano()))
	record := filepath.Join(cache, "gecrank", "checked", fmt.Sprintf("%016x", identity))
	if _, err := os.Stat(record); err == nil {
		return nil
	}
	if err := m.Check(); err != nil {
		return err
	}
	if os.MkdirAll(filepath.Dir(record), 0o755) == nil {
		_ = os.WriteFile(record, nil, 0o644)
	}
	return nil
}
