package turnout_test

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/turnout/turnout"
)

func TestRetryKeepsToItsPolicy(t *testing.T) {
	const ms = time.Millisecond
	usual := turnout.DefaultRetryPolicy()
	tight := turnout.RetryPolicy{Retries: 1, AttemptTimeout: 3000 * ms, Timeout: 5500 * ms}
	picky := turnout.RetryPolicy{Retries: 1, RetryIf: func(e *turnout.ProviderError) bool { return e.Status >= 500 }}
	for name, tt := range map[string]struct {
		policy      turnout.RetryPolicy
		fault       turnout.ProviderError // with no status, a hang
		attempts    int
		least, most time.Duration // on a simulated clock
	}{
		"backoff":        {usual, turnout.ProviderError{Status: 529}, 3, 1125 * ms, 1500 * ms},
		"host's delay":   {usual, turnout.ProviderError{Status: 429, RetryAfter: 7000 * ms}, 3, 14000 * ms, 14000 * ms},
		"delay too long": {usual, turnout.ProviderError{Status: 429, RetryAfter: time.Hour}, 1, 0, 0},
		"hang":           {tight, turnout.ProviderError{}, 2, 5500 * ms, 5500 * ms},
		"5xx only":       {picky, turnout.ProviderError{Status: 429}, 1, 0, 0},
	} {
		synctest.Test(t, func(t *testing.T) {
			attempts, start := 0, time.Now()
			_, err := turnout.Retry(turnout.DeciderFunc(func(ctx context.Context, _ turnout.Request) (turnout.Response, error) {
				attempts = turnout.RetryCount(ctx) + 1
				if tt.fault.Status == 0 {
					<-ctx.Done()
				}
				return turnout.Response{}, &tt.fault
			}), tt.policy).Decide(t.Context(), turnout.Request{})
			if took := time.Since(start); !errors.Is(err, &tt.fault) || attempts != tt.attempts || took < tt.least || took > tt.most {
				t.Errorf("%s: %d attempts in %s: %v", name, attempts, took, err)
			}
		})
	}
}
