package hub

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/turnout/turnout/internal/cachedir"
)

// download saves m's files in dir.
func download(ctx context.Context, m Model, dir string, opts Options) error {
	news := fmt.Sprintf("Downloading the model %s (%d MB), to be kept for next time.", m.Name, m.Megabytes())
	bar := Progress(opts.Progress, news, m.Size(), progressbar.OptionShowBytes(true))
	defer func() { _ = bar.Finish() }()
	for _, f := range m.Files {
		url := fmt.Sprintf("%s/%s/resolve/%s/%s", opts.Endpoint, m.Repo, m.Revision, f.Path)
		err := cachedir.WriteFile(f.in(dir), func(file io.Writer) error {
			return get(ctx, url, f, io.MultiWriter(file, bar), opts.Patience)
		})
		// What counts is the file that is there now. Windows refuses to replace
		// one that another process has just fetched and opened.
		if checkErr := check(f.in(dir), f, true); checkErr != nil {
			return cmp.Or(err, checkErr)
		}
	}
	return nil
}

// get copies f from url to dst, giving up when nothing arrives for the length of patience.
func get(ctx context.Context, url string, f File, dst io.Writer, patience time.Duration) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stalled := fmt.Errorf("nothing arrived for %v", patience)
	dog := watchdog{time.AfterFunc(patience, func() { cancel(stalled) }), patience}
	defer dog.Stop()

	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return fmt.Errorf("%s answered %s", req.URL.Redacted(), resp.Status)
	}
	if err := f.copy(io.MultiWriter(dst, dog), resp.Body); err != nil {
		return fmt.Errorf("%s: %w", req.URL.Redacted(), err)
	}
	return nil
}

// A watchdog is a timer that every write puts off.
type watchdog struct {
	*time.Timer
	patience time.Duration
}

func (w watchdog) Write(p []byte) (int, error) {
	w.Reset(w.patience)
	return len(p), nil
}
