package turnout

import "errors"

var (
	// ErrBadRequest marks a request that makes no sense or is past a provider's limits.
	ErrBadRequest = errors.New("bad request")
	// ErrBadAnswer marks an answer that cannot be read or does not fit its question.
	ErrBadAnswer = errors.New("bad answer")
)
