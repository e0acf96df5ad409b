// Package wait is time.Sleep for code that has a context.
package wait

import (
	"context"
	"time"
)

// For waits until d has passed or ctx has ended, and reports whether ctx still lasts.
func For(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
	return ctx.Err() == nil
}
