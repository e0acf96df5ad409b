package server

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"reflect"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/turnout/turnout/internal/browselog"
	"github.com/turnout/turnout/internal/store"
)

type watchRequest struct {
	ID    string `path:"id"`
	After int    `query:"after" minimum:"0" doc:"The seq of the last entry that the caller has. By default, every entry is sent."`
	Last  int    `header:"Last-Event-ID" minimum:"0" doc:"The same, on resuming. It overrides the query."`
}

// watch answers with what happens in a browser run, as server-sent events.
func (s *Server) watch(ctx context.Context, in *watchRequest) (*huma.StreamResponse, error) {
	_, err := s.app.DB.BrowserRun(ctx, in.ID)
	return &huma.StreamResponse{Body: func(stream huma.Context) {
		_, w := humago.Unwrap(stream)
		changed, stop := s.app.Viewer.Follow(in.ID)
		defer stop()
		beginStream(w)
		sent := watcher{id: in.ID, seq: cmp.Or(in.Last, in.After)}
		// On most failures it just stops: the caller resumes, and is then told why.
		for beat := time.Tick(heartbeat); ; {
			err := s.catchUp(ctx, w, &sent)
			more := err == nil && sent.run.Status == store.Running || outlasts(err)
			if !more || !s.await(ctx, w, changed, beat) {
				return
			}
		}
	}}, err
}

// A watcher is what the caller of a stream has been sent.
type watcher struct {
	id          string
	seq, screen int
	run         store.BrowserRun
}

// catchUp reads from the history, so a slow caller costs no memory and misses no entry.
func (s *Server) catchUp(ctx context.Context, w http.ResponseWriter, sent *watcher) error {
	run, err := s.app.DB.BrowserRun(ctx, sent.id) // first, so that no entry can follow its end
	if err != nil {
		return err
	}
	err = s.app.DB.EachEntry(ctx, sent.id, sent.seq, func(e browselog.Entry) error {
		sent.seq = e.Seq
		return sendEvent(w, fmt.Sprint("entry\nid: ", e.Seq), e)
	})
	if n := s.app.Viewer.Screens(sent.id); err == nil && n > sent.screen {
		sent.screen, err = n, sendEvent(w, "screen", map[string]int{"n": n})
	}
	if err == nil && !reflect.DeepEqual(run, sent.run) {
		sent.run, err = run, sendEvent(w, "run", run)
	}
	return cmp.Or(err, http.NewResponseController(w).Flush())
}

func sendEvent(w io.Writer, head string, data any) error {
	text, err := json.Marshal(data)
	if err == nil {
		_, err = fmt.Fprintf(w, "event: %s\ndata: %s\n\n", head, text)
	}
	return err
}
