package hub

import (
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gecrank/internal/testutil"
)

var commit = strings.Repeat("ab", 20)

// serve stands in for the hub, which redirects to a store, and returns the requests so far.
func serve(t *testing.T) *[]string {
	var requests []string
	store := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet {
			t.Errorf("the store was sent %s", r.Method)
		}
		fmt.Fprint(w, "content")
	}))
	t.Cleanup(store.Close)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch file := filepath.Base(r.URL.Path); {
		case file == "absent":
			http.NotFound(w, r)
		case file == "stalled":
			<-r.Context().Done()
		case r.Method == http.MethodGet: // with no metadata, as from a mirror
			if !strings.Contains(r.URL.Path, commit) {
				t.Errorf("%s may be of another commit than its metadata", r.URL.Path)
			}
			http.Redirect(w, r, store.URL, http.StatusFound)
		default:
			requests = append(requests, strings.TrimSpace(r.URL.Path+" "+r.Header.Get("Authorization")))
			content := map[bool]string{false: "content", true: "other"}[file == "damaged"]
			w.Header().Set("X-Repo-Commit", commit)
			w.Header().Set("X-Linked-Etag", fmt.Sprintf(`"%x"`, sha256.Sum256([]byte(content))))
			http.Redirect(w, r, store.URL, http.StatusFound)
		}
	}))
	t.Cleanup(server.Close)
	for _, name := range []string{"HF_HUB_CACHE", "HUGGINGFACE_HUB_CACHE", "HF_TOKEN", "HF_TOKEN_PATH", "HF_HUB_OFFLINE", "TRANSFORMERS_OFFLINE"} {
		t.Setenv(name, "")
	}
	t.Setenv("HF_ENDPOINT", server.URL)
	t.Setenv("HF_HOME", t.TempDir())
	return &requests
}

type counter struct{ io.Writer }

func (counter) Close() error { return nil }

func TestDownloadsOnceIntoTheSharedCache(t *testing.T) {
	requests := serve(t)
	t.Setenv("HF_TOKEN", "secret")
	var shown strings.Builder
	Watch = func(Download) io.WriteCloser { return counter{&shown} }
	defer func() { Watch = nil }()

	m := testutil.Must(Find("hf:owner/model"))
	path := testutil.Must(m.File("first"))
	testutil.Must(m.File("second"))
	if want := filepath.Join(os.Getenv("HF_HOME"), "hub", "models--owner--model", "snapshots", commit, "first"); path != want || string(testutil.Must(os.ReadFile(path))) != "content" {
		t.Errorf("the file is %s; want its content at %s", path, want)
	}
	// The second file must be of the first one's commit, wherever the branch has moved.
	if got, want := fmt.Sprint(*requests), "[/owner/model/resolve/main/first Bearer secret /owner/model/resolve/"+commit+"/second Bearer secret]"; got != want {
		t.Errorf("requests %s; want %s", got, want)
	}
	if m.Name() != "hf:owner/model@"+commit || shown.String() != "contentcontent" {
		t.Errorf("the name is %s, and the watcher saw %q", m.Name(), &shown)
	}
	for _, name := range []string{"hf:owner/model", m.Name()} {
		if again := testutil.Must(testutil.Must(Find(name)).File("first")); again != path || len(*requests) != 2 {
			t.Errorf("%s gave %s after %d requests", name, again, len(*requests))
		}
	}
}

func TestFaultsLeaveNothingInTheCache(t *testing.T) {
	requests := serve(t)
	t.Setenv("HF_HUB_DOWNLOAD_TIMEOUT", "1")
	for file, phrase := range map[string]string{"absent": "404", "damaged": "checksum", "stalled": "HF_HUB_DOWNLOAD_TIMEOUT"} {
		m := testutil.Must(Find("hf:owner/model"))
		_, err := m.File(file)
		testutil.WantError(t, err, "hf:owner/model", phrase)
		if _, err := os.Stat(m.cached(file)); err == nil {
			t.Errorf("%s was kept", file)
		}
	}
	_, err := testutil.Must(Find("hf:owner/model@" + strings.Repeat("0", 40))).File("first")
	testutil.WantError(t, err, commit, "instead")

	t.Setenv("HF_HUB_OFFLINE", "1")
	before := len(*requests)
	_, err = testutil.Must(Find("hf:owner/model")).File("first")
	if testutil.WantError(t, err, "HF_HUB_OFFLINE"); len(*requests) > before {
		t.Error("the hub was asked while offline")
	}
}

func TestNamesStayInsideTheCache(t *testing.T) {
	for _, name := range []string{"hf:", "hf:../x", "hf:a/b/c", "hf:a/b@../c", "hf:a/..", "hf:a/b?c"} {
		_, err := Find(name)
		testutil.WantError(t, err, "hf:OWNER/MODEL")
	}
}
