package hub

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"gecrank/internal/files"
)

// Download describes a transfer that is starting.
type Download struct {
	URL, Path string
	Bytes     int64 // -1 if unknown
	Quiet     bool  // the user wants no progress bar
}

// Watch is told of each download, if set at the program's start. What it returns is
// written every byte received, and closed at the end.
var Watch func(Download) io.WriteCloser

func (m *Model) download(file string) error {
	seconds, err := strconv.Atoi(cmp.Or(os.Getenv("HF_HUB_DOWNLOAD_TIMEOUT"), "30"))
	if err != nil {
		return fmt.Errorf("HF_HUB_DOWNLOAD_TIMEOUT must be a number of seconds: %w", err)
	}
	ctx, cancel := context.WithCancelCause(context.Background())
	defer cancel(nil)
	stall := watchdog{patience: time.Duration(seconds) * time.Second}
	stall.timer = time.AfterFunc(stall.patience, func() {
		cancel(fmt.Errorf("nothing arrived for %d s; try again, or raise HF_HUB_DOWNLOAD_TIMEOUT", seconds))
	})
	defer stall.timer.Stop()

	// Like the hub's own client, this asks for the metadata first: mirrors give it only then.
	url := m.url(file)
	metadata, err := request(ctx, http.MethodHead, url)
	if err != nil {
		return err
	}
	defer metadata.Body.Close()
	commit := header(metadata, "X-Repo-Commit")
	if !validCommit.MatchString(commit) {
		return fmt.Errorf("%s does not say which commit it serves; check HF_ENDPOINT and any proxy", url)
	}
	if validCommit.MatchString(m.revision) && commit != m.revision {
		return fmt.Errorf("%s serves the commit %s instead; check HF_ENDPOINT and any proxy", url, commit)
	}
	branch, reference := m.revision, m.reference()
	m.revision = commit
	response, err := request(ctx, http.MethodGet, m.url(file))
	if err != nil {
		return err
	}
	defer response.Body.Close()

	digest := sha256.New()
	observers := []io.Writer{digest, stall}
	if Watch != nil {
		watcher := Watch(Download{url, m.cached(file), response.ContentLength, enabled("HF_HUB_DISABLE_PROGRESS_BARS")})
		defer watcher.Close()
		observers = append(observers, watcher)
	}
	// Large files are tagged with their SHA-256, and small ones with git's shorter hash.
	tag := strings.Trim(cmp.Or(header(metadata, "X-Linked-Etag"), header(metadata, "Etag")), `W/"`)
	err = files.WriteWhole(m.cached(file), func(w io.Writer) error {
		if _, err := io.Copy(io.MultiWriter(append(observers, w)...), response.Body); err != nil {
			return err
		}
		if len(tag) == 2*sha256.Size && tag != hex.EncodeToString(digest.Sum(nil)) {
			return errors.New("the download does not match its checksum; try again")
		}
		return nil
	})
	if err != nil {
		return fmt.Errorf("%w (HF_HOME moves the cache)", err)
	}
	if branch != commit {
		return files.WriteBytes(reference, []byte(commit))
	}
	return nil
}

func (m *Model) url(file string) string {
	endpoint := strings.TrimRight(cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"), "/")
	return fmt.Sprintf("%s/%s/resolve/%s/%s", endpoint, m.repository, m.revision, file)
}

// request sends the user's token, which net/http withholds from a redirect to another host.
func request(ctx context.Context, method, url string) (*http.Response, error) {
	r, err := http.NewRequestWithContext(ctx, method, url, nil)
	if err != nil {
		return nil, err
	}
	stored, _ := os.ReadFile(cmp.Or(os.Getenv("HF_TOKEN_PATH"), filepath.Join(home(), "token"))) // most users have none
	if token := strings.TrimSpace(cmp.Or(os.Getenv("HF_TOKEN"), string(stored))); token != "" && !enabled("HF_HUB_DISABLE_IMPLICIT_TOKEN") {
		r.Header.Set("Authorization", "Bearer "+token)
	}
	client := http.DefaultClient
	if method == http.MethodHead {
		client = &http.Client{CheckRedirect: withinHub}
	}
	response, err := client.Do(r)
	if err != nil {
		return nil, fmt.Errorf("%w; the first use of a model needs the network, unless you name a folder that holds it", err)
	}
	if response.StatusCode != http.StatusOK && (method != http.MethodHead || response.Header.Get("Location") == "") {
		return nil, errors.Join(fmt.Errorf("%s answers %s; check the name and revision, that the model has this file, and for a private model HF_TOKEN", url, response.Status), response.Body.Close())
	}
	return response, nil
}

// withinHub follows a renamed model, but not to the store, whose addresses are signed for GET.
func withinHub(next *http.Request, before []*http.Request) error {
	const most = 10
	if next.URL.Host != before[0].URL.Host || len(before) > most {
		return http.ErrUseLastResponse
	}
	return nil
}

// header returns the earliest value along the redirects: the hub's own, not its store's.
func header(response *http.Response, name string) (value string) {
	for ; response != nil; response = response.Request.Response {
		value = cmp.Or(response.Header.Get(name), value)
	}
	return value
}

// watchdog puts its timer off whenever it is written to.
type watchdog struct {
	timer    *time.Timer
	patience time.Duration
}

func (w watchdog) Write(p []byte) (int, error) {
	w.timer.Reset(w.patience)
	return len(p), nil
}
