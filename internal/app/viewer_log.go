package app

import (
	"context"
	"errors"
	"io"

	"github.com/turnout/turnout/internal/browselog"
	"github.com/turnout/turnout/internal/clip"
	"github.com/turnout/turnout/internal/store"
)

// maxLogName is as long as a file's name can be.
const maxLogName = 255

// Download writes a run's log, with its pictures.
func (v *Viewer) Download(ctx context.Context, id string, w io.Writer) error {
	write, err := browselog.Begin(w)
	if err != nil {
		return err
	}
	return v.db.EachEntry(ctx, id, 0, func(e browselog.Entry) (err error) {
		if e.Frame == e.Seq {
			if e.Screenshot, err = v.db.Frame(ctx, id, e.Seq); err != nil {
				return err
			}
		}
		return write(e)
	})
}

// Upload keeps a log as a past run, which is called name if the log has no task.
func (v *Viewer) Upload(ctx context.Context, name string, log io.Reader) (store.BrowserRun, error) {
	if err := v.db.Ping(ctx); err != nil { // or saving would wait for it
		return store.BrowserRun{}, err
	}
	r := v.record(store.BrowserRun{ID: store.NewID(), Source: store.FromUpload, Status: store.Running, CreatedAt: store.Now()})
	err := browselog.Read(log, r.add)
	if err = errors.Join(err, r.flush()); err != nil {
		return store.BrowserRun{}, errors.Join(err, v.db.DeleteBrowserRun(context.WithoutCancel(ctx), r.run.ID))
	}
	if r.run.Task == "" {
		r.run.Task = clip.To(name, maxLogName)
	}
	var early error
	if r.inStretch {
		early = errors.New("the log breaks off before the run's end")
	}
	err = v.conclude(&r.run, early)
	return r.run, err
}
