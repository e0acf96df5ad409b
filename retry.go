package turnout

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/turnout/turnout/internal/wait"
)

// maxJitter is the share of a backoff that may be cut from it at random, so that
// callers who failed together do not all come back together.
const maxJitter = 0.25

// A RetryPolicy says how long to wait for a provider and how often to try again.
// The zero value makes one attempt with no deadline.
type RetryPolicy struct {
	// Retries is the number of attempts after the first.
	Retries int
	// AttemptTimeout bounds each attempt, and Timeout all of them together with
	// the waits between. Zero sets no bound.
	AttemptTimeout, Timeout time.Duration
	// Backoff is the first wait. It doubles up to MaxBackoff, if that is set.
	// A delay that the host asks for takes its place.
	Backoff, MaxBackoff time.Duration
	// IgnoreRetryAfter keeps to the backoff, whatever delay the host asks for.
	IgnoreRetryAfter bool
	// RetryIf picks the faults that are worth another attempt. Nil means
	// [ProviderError.Transient].
	RetryIf func(*ProviderError) bool
}

// DefaultRetryPolicy returns the policy that the decision API documents for its clients.
func DefaultRetryPolicy() RetryPolicy {
	return RetryPolicy{
		Retries:        2,
		AttemptTimeout: 10 * time.Second,
		Timeout:        30 * time.Second,
		Backoff:        500 * time.Millisecond,
		MaxBackoff:     5 * time.Second,
	}
}

// Retry returns a Decider that holds d to the policy's deadlines, and asks it
// again after a [ProviderError]. It gives up at once, with the last fault, when
// the next wait would outlast the time that is left.
func Retry(d Decider, policy RetryPolicy) Decider {
	return DeciderFunc(func(ctx context.Context, req Request) (Response, error) {
		return retry(ctx, policy, func(ctx context.Context) (Response, error) { return d.Decide(ctx, req) })
	})
}

// RetryWriter is [Retry] for a [Writer].
func RetryWriter(w Writer, policy RetryPolicy) Writer {
	return WriterFunc(func(ctx context.Context, prompt Prompt) (Draft, error) {
		return retry(ctx, policy, func(ctx context.Context) (Draft, error) { return w.Write(ctx, prompt) })
	})
}

type retryCountKey struct{}

// RetryCount tells a provider how many attempts came before the one that ctx is for.
func RetryCount(ctx context.Context) int {
	count, _ := ctx.Value(retryCountKey{}).(int)
	return count
}

func retry[T any](ctx context.Context, policy RetryPolicy, call func(context.Context) (T, error)) (T, error) {
	ctx, cancel := within(ctx, policy.Timeout)
	defer cancel()
	for count := 0; ; count++ {
		attempt, cancel := within(context.WithValue(ctx, retryCountKey{}, count), policy.AttemptTimeout)
		result, err := call(attempt)
		cancel()

		delay, again := policy.next(count, err)
		if again && pause(ctx, delay) {
			continue
		}
		switch {
		case again && errors.Is(ctx.Err(), context.Canceled):
			err = ctx.Err()
		case err != nil && count > 0:
			err = fmt.Errorf("%w (tried %d times)", err, count+1)
		}
		return result, err
	}
}

// next says whether to try again after an attempt, counted from 0, and how soon.
func (p RetryPolicy) next(count int, err error) (delay time.Duration, again bool) {
	worthIt := p.RetryIf
	if worthIt == nil {
		worthIt = (*ProviderError).Transient
	}
	fault, ok := errors.AsType[*ProviderError](err)
	if !ok || count >= p.Retries || !worthIt(fault) {
		return 0, false
	}
	if fault.RetryAfter > 0 && !p.IgnoreRetryAfter {
		return fault.RetryAfter, true
	}
	const maxDoublings = 20 // keeps the shift from overflowing
	delay = p.Backoff << min(count, maxDoublings)
	if p.MaxBackoff > 0 {
		delay = min(delay, p.MaxBackoff)
	}
	return delay - time.Duration(float64(delay)*maxJitter*rand.Float64()), true
}

// pause waits, and reports whether there is still time for an attempt after it.
func pause(ctx context.Context, d time.Duration) bool {
	if deadline, ok := ctx.Deadline(); ok && time.Until(deadline) <= d {
		return false
	}
	return wait.For(ctx, d)
}

func within(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	if limit <= 0 {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, limit)
}
