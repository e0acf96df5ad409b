package turnout

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"
)

var (
	// ErrBadRequest marks a request that makes no sense or is past a provider's limits.
	ErrBadRequest = errors.New("bad request")
	// ErrBadAnswer marks an answer that cannot be read or does not fit its question.
	ErrBadAnswer = errors.New("bad answer")
)

// A ProviderError is a call to a hosted model that failed. It holds no key, and
// is safe to show and to log.
type ProviderError struct {
	Provider string
	// Status is the HTTP status, or 0 if no whole response arrived.
	Status int
	// Message says what went wrong, and Remedy what the user can do about it.
	Message, Remedy string
	// RetryAfter is how long the host asked us to wait, if it did.
	RetryAfter time.Duration
	// RequestID is the host's name for the call, for its support desk.
	RequestID string
	// Err is [ErrBadAnswer], [context.DeadlineExceeded] or [context.Canceled]
	// where one of those is the cause.
	Err error
}

func (e *ProviderError) Error() string {
	text := e.Provider
	if e.Status != 0 && e.Status != http.StatusOK {
		text += strings.TrimRight(fmt.Sprintf(": HTTP %d %s", e.Status, http.StatusText(e.Status)), " ")
	}
	if e.Message != "" {
		text += ": " + strings.TrimRight(e.Message, ".")
	}
	if e.RetryAfter > 0 {
		text += fmt.Sprintf(" (retry after %s)", e.RetryAfter.Round(time.Millisecond))
	}
	if e.RequestID != "" {
		text += fmt.Sprintf(" (request %s)", e.RequestID)
	}
	if e.Remedy != "" {
		text += "; " + e.Remedy
	}
	return text
}

func (e *ProviderError) Unwrap() error { return e.Err }

// Transient reports whether the same call might succeed later: after a timeout,
// a broken connection, a rate limit or a fault of the server's.
func (e *ProviderError) Transient() bool {
	return e.Status == 0 || e.Status == http.StatusRequestTimeout ||
		e.Status == http.StatusTooManyRequests || e.Status >= http.StatusInternalServerError
}
