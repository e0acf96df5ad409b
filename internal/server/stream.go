package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/turnout/turnout/internal/store"
)

// heartbeat keeps proxies from closing a quiet stream.
const heartbeat = 20 * time.Second

const streamType = "text/event-stream"

func beginStream(w http.ResponseWriter) {
	w.Header().Set("Content-Type", streamType)
	w.Header().Set("X-Accel-Buffering", "no")
	fmt.Fprint(w, "retry: 1000\n\n")
}

// stream tells the studio of changes, as server-sent events.
func (s *Server) stream(w http.ResponseWriter, r *http.Request) {
	news, stop := s.app.Listen()
	defer stop()
	beginStream(w)

	for beat := time.Tick(heartbeat); http.NewResponseController(w).Flush() == nil; {
		select {
		case item, open := <-news:
			data, err := json.Marshal(item.Data)
			if !open || err != nil {
				return
			}
			fmt.Fprintf(w, "event: %s\ndata: %s\n\n", item.Kind, data)
		case <-beat:
			fmt.Fprint(w, ":\n\n")
		case <-r.Context().Done():
			return
		case <-s.closing:
			return
		}
	}
}

// await waits for a change or the next beat, and reports whether the stream is to go on.
func (s *Server) await(ctx context.Context, w http.ResponseWriter, changed <-chan struct{}, beat <-chan time.Time) bool {
	select {
	case <-changed:
	case <-beat: // also finds what another process has stored
		fmt.Fprint(w, ":\n\n")
	case <-ctx.Done():
		return false
	case <-s.closing:
		return false
	}
	return true
}

// outlasts reports whether a stream stays open after an error. It does while the
// database is away, since an EventSource that is answered 503 never comes back.
func outlasts(err error) bool { return errors.Is(err, store.ErrUnavailable) }
