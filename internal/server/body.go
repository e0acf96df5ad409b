package server

import (
	"fmt"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/turnout/turnout/internal/textfile"
)

const (
	// maxBody is many times the longest message.
	maxBody = 1 << 20
	// maxFileBody is room for the largest flow file, in base64 or JSON.
	maxFileBody = textfile.MaxSize * 3 / 2
	// bodyLimit frees a connection whose body never comes.
	bodyLimit = time.Minute
)

// takingUpTo gives a route a limit of its own on the size of a body.
func takingUpTo(bytes int64) func(*huma.Operation) {
	return func(op *huma.Operation) { op.MaxBodyBytes = bytes }
}

// limitBody refuses unread a body whose stated length is past the limit, and
// reports whether the request may go on. Any other fails as it passes the limit.
func limitBody(w http.ResponseWriter, r *http.Request, limit int64) bool {
	if r.ContentLength > limit {
		refuse(w, http.StatusRequestEntityTooLarge, tooLarge(limit))
		return false
	}
	r.Body = http.MaxBytesReader(w, r.Body, limit)
	return true
}

func tooLarge(limit int64) string {
	return fmt.Sprintf("the body is over %d MB, the most that this route takes; send less at a time", limit>>20)
}
