// Package traffic counts what is really sent to hosted models, failed attempts
// included, for a caller that does not know which provider it has.
package traffic

import (
	"context"
	"sync/atomic"
)

// A Meter counts requests, and the bytes of their bodies.
type Meter struct{ Requests, Bytes atomic.Int64 }

type key struct{}

// Metered returns a context whose requests are counted on m.
func Metered(ctx context.Context, m *Meter) context.Context { return context.WithValue(ctx, key{}, m) }

// Count notes a request, if ctx is metered.
func Count(ctx context.Context, bytes int64) {
	if m, ok := ctx.Value(key{}).(*Meter); ok {
		m.Requests.Add(1)
		m.Bytes.Add(bytes)
	}
}
