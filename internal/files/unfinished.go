package files

import (
	"os"
	"sync"
)

// unfinished holds the names of the temporary files that are being written.
var unfinished sync.Map

// RemoveUnfinished deletes the temporary files of the writes under way, which then fail. It
// is for a program that is being stopped by a signal, when deferred calls do not run.
func RemoveUnfinished() {
	for name := range unfinished.Range {
		_ = os.Remove(name.(string)) // it may have been finished meanwhile
	}
}
