//go:build !windows

package files

import "github.com/google/renameio/v2"

// pendingFile is a temporary file that will either replace another or be removed.
type pendingFile = renameio.PendingFile

func createPending(dir, path string) (*pendingFile, error) {
	return renameio.NewPendingFile(path,
		renameio.WithTempDir(dir), renameio.WithPermissions(0o666), renameio.WithExistingPermissions())
}
