package qe

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gecrank/internal/files"
	"gecrank/internal/testutil"
	"gecrank/internal/torch"
)

// The checksum in the name of the weights stops accidents, so here it always fits.
func FuzzModelFolder(f *testing.F) {
	config := testutil.Must(LoadConfig("tiny"))
	config.Variants = []string{Average}
	dir, d := f.TempDir(), &Description{Config: config}
	testutil.Must(0, save(dir, d, torch.Arrays{averageArray: {Shape: []int{1}, Floats: []float32{0.5}}, predictorSeenArray: {Bytes: []byte("abcd")}}))
	f.Add(testutil.Must(files.ReadText(filepath.Join(dir, descriptionFile))), testutil.Must(os.ReadFile(filepath.Join(dir, d.Trained.Weights))))
	f.Fuzz(func(t *testing.T, description string, weights []byte) {
		description = strings.ReplaceAll(description, d.Trained.Weights, weightsName(weights))
		dir := filepath.Dir(testutil.Write(t, descriptionFile, description))
		testutil.Must(0, os.WriteFile(filepath.Join(dir, weightsName(weights)), weights, 0o644))
		m, err := Open(dir, OpenOptions{})
		if err != nil {
			return
		}
		defer m.Close() //nolint:errcheck // it only frees memory
		if estimates, err := m.Score([]Group{{[]string{"a"}, [][]string{{"b"}}}}); err == nil && !(estimates[0][0] >= 0 && estimates[0][0] <= 1) {
			t.Errorf("an estimate of %v", estimates[0][0])
		}
	})
}
