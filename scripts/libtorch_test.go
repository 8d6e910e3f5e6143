// Package scripts_test tests the shell scripts that the Makefile calls.
package scripts_test

import (
	"archive/zip"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
)

const header = "include/torch/csrc/api/include/torch/torch.h"

// install runs the script with a PATH that has no conda of any kind.
func install(t *testing.T, dir string, env ...string) (string, error) {
	t.Helper()
	bin := t.TempDir()
	for _, tool := range []string{"curl", "unzip", "uname", "mktemp", "mkdir", "dirname", "mv", "rm", "touch"} {
		path, err := exec.LookPath(tool)
		if err != nil {
			t.Skipf("needs %s", tool)
		}
		if err := os.Symlink(path, filepath.Join(bin, tool)); err != nil {
			t.Fatal(err)
		}
	}
	cmd := exec.Command("sh", "libtorch.sh", filepath.Join(dir, "libtorch"), filepath.Join(dir, "stubs"), "cpu")
	cmd.Env = append([]string{"PATH=" + bin}, env...)
	output, err := cmd.CombinedOutput()
	return string(output), err
}

func TestInstallsFromArchiveOnce(t *testing.T) {
	var downloads atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/libtorch.zip" {
			http.NotFound(w, r)
			return
		}
		downloads.Add(1)
		archive := zip.NewWriter(w)
		if _, err := archive.Create("libtorch/" + header); err != nil {
			t.Error(err)
		}
		if err := archive.Close(); err != nil {
			t.Error(err)
		}
	}))
	defer server.Close()
	dir := filepath.Join(t.TempDir(), "with space")

	output, err := install(t, dir, "LIBTORCH_URL="+server.URL+"/absent.zip")
	if left, _ := os.ReadDir(dir); err == nil || !strings.Contains(output, "set LIBTORCH") || len(left) > 0 {
		t.Errorf("a failed download gave %v, left %v, and said:\n%s", err, left, output)
	}
	for range 2 {
		if output, err := install(t, dir, "LIBTORCH_URL="+server.URL+"/libtorch.zip"); err != nil {
			t.Fatalf("%v:\n%s", err, output)
		}
	}
	if downloads.Load() != 1 {
		t.Errorf("%d downloads, want 1", downloads.Load())
	}
	for _, name := range []string{"libtorch/" + header, "stubs/libtorch_cuda.a"} {
		if _, err := os.Stat(filepath.Join(dir, name)); err != nil {
			t.Error(err)
		}
	}
}

func TestLeavesTheUsersFolderAlone(t *testing.T) {
	dir := t.TempDir()
	own := filepath.Join(dir, "libtorch", "own")
	if err := os.MkdirAll(own, 0o755); err != nil {
		t.Fatal(err)
	}
	output, err := install(t, dir, "LIBTORCH="+filepath.Dir(own))
	if err == nil || !strings.Contains(output, "no libtorch headers") {
		t.Errorf("%v:\n%s", err, output)
	}
	if _, err := os.Stat(own); err != nil {
		t.Error(err)
	}
}
