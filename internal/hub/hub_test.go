package hub

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

const weights = "the weights of a very small model"

var tiny = Model{Name: "tiny", Repo: "owner/tiny", Revision: "abc", Files: []File{
	{"sub/weights", int64(len(weights)), fmt.Sprintf("%x", sha256.Sum256([]byte(weights)))},
}}

func serve(t *testing.T, handler http.HandlerFunc) (Options, *atomic.Int32) {
	var requests atomic.Int32
	mux := http.NewServeMux()
	mux.HandleFunc("GET /owner/tiny/resolve/abc/sub/weights", func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		handler(w, r)
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return Options{CacheDir: t.TempDir(), Endpoint: server.URL + "/"}, &requests
}

func sound(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, weights) }

// fetch fetches the model, checks its file, and returns that file's path.
func fetch(t *testing.T, opts Options) string {
	t.Helper()
	dir, err := Fetch(t.Context(), tiny, opts)
	path := tiny.Files[0].in(dir)
	if data, _ := os.ReadFile(path); err != nil || string(data) != weights {
		t.Errorf("got %q, %v", data, err)
	}
	return path
}

func wantError(t *testing.T, opts Options, parts ...string) {
	t.Helper()
	_, err := Fetch(t.Context(), tiny, opts)
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got %v, want it to mention %q", err, part)
		}
	}
	if Cached(tiny, opts) {
		t.Error("the model counts as cached")
	}
}

func TestFetchDownloadsOnce(t *testing.T) {
	opts, requests := serve(t, sound)
	var log bytes.Buffer
	opts.Progress = &log
	fetch(t, opts)
	fetch(t, opts)
	if requests.Load() != 1 || !Cached(tiny, opts) {
		t.Errorf("%d requests, cached = %v", requests.Load(), Cached(tiny, opts))
	}
	if want := "Downloading the model tiny (1 MB), to be kept for next time.\n"; log.String() != want {
		t.Errorf("logged %q", log.String())
	}
}

func TestFetchObeysTheEnvironment(t *testing.T) {
	opts, _ := serve(t, sound)
	t.Setenv("HF_ENDPOINT", opts.Endpoint)
	t.Setenv("TURNOUT_CACHE_DIR", opts.CacheDir)
	if path := fetch(t, Options{}); !strings.HasPrefix(path, opts.CacheDir) {
		t.Errorf("saved at %s", path)
	}
}

func TestFetchesAtOnce(t *testing.T) {
	opts, _ := serve(t, sound)
	var fetchers sync.WaitGroup
	for range 8 {
		fetchers.Go(func() { fetch(t, opts) })
	}
	fetchers.Wait()
}

func TestDamageIsCaughtAndRepaired(t *testing.T) {
	for _, damaged := range []string{weights[:5], strings.ToUpper(weights), weights + "!"} {
		opts, _ := serve(t, sound)
		path := fetch(t, opts)
		if err := os.WriteFile(path, []byte(damaged), 0o644); err != nil {
			t.Fatal(err)
		}
		// A file system's clock may not have ticked since the download.
		if err := os.Chtimes(path, time.Time{}, time.Now().Add(time.Minute)); err != nil {
			t.Fatal(err)
		}
		wantError(t, opts, path, "turnout model pull tiny")
		opts.Repair = true
		fetch(t, opts)
	}
}

func TestACopiedCacheNeedsNoDownload(t *testing.T) {
	opts, requests := serve(t, sound)
	fetch(t, opts)
	original := opts.CacheDir
	opts.CacheDir = t.TempDir()
	if err := os.CopyFS(opts.CacheDir, os.DirFS(original)); err != nil {
		t.Fatal(err)
	}
	if fetch(t, opts); requests.Load() != 1 {
		t.Errorf("%d requests", requests.Load())
	}
}

func TestAFailedDownloadLeavesNothingAndSaysWhatToDo(t *testing.T) {
	for cause, handler := range map[string]http.HandlerFunc{
		"403 Forbidden": func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) },
		"SHA-256":       func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, strings.ToUpper(weights)) },
		"5 of 33 bytes": func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, weights[:5]) },
		"nothing arrived": func(w http.ResponseWriter, r *http.Request) {
			fmt.Fprint(w, weights[:5])
			w.(http.Flusher).Flush()
			<-r.Context().Done()
		},
	} {
		opts, _ := serve(t, handler)
		if cause == "nothing arrived" {
			opts.Patience = 50 * time.Millisecond
		}
		wantError(t, opts, cause, "try again", "HF_ENDPOINT", "--model FOLDER", "--provider lexical", "hosted")
		if left, _ := filepath.Glob(filepath.Join(opts.CacheDir, "models/*/*/sub/*")); len(left) > 0 {
			t.Errorf("%s: left %v", cause, left)
		}
	}
}

func TestAnUnusableCacheIsNamed(t *testing.T) {
	opts, _ := serve(t, sound)
	opts.CacheDir = fetch(t, opts) // a file
	wantError(t, opts, opts.CacheDir, "TURNOUT_CACHE_DIR")
}

func TestLookup(t *testing.T) {
	for name, want := range map[string]string{"": Default.Name, "E5-small-v2": "e5-small-v2", "intfloat/e5-small-v2": "e5-small-v2", "e5": ""} {
		if m, ok := Lookup(name); m.Name != want || ok != (want != "") {
			t.Errorf("Lookup(%q) = %q, %v", name, m.Name, ok)
		}
	}
}

func BenchmarkWarmFetch(b *testing.B) {
	for b.Loop() {
		if _, err := Fetch(b.Context(), Default, Options{}); err != nil {
			b.Fatal(err)
		}
	}
}
