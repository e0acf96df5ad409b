package lab

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/turnout/turnout/internal/cost"
)

// seedsInPart is enough that code's missions outweigh sending them elsewhere. A model's are sent one by one.
const seedsInPart = 8

// fillElsewhere has the seeds flown in parts. At the cap it starts no more, and
// lets those under way return, so that it learns what they spent.
func (s Sweep) fillElsewhere(ctx context.Context, series []Series, spending *budget) error {
	size := seedsInPart
	if s.NeedsModel() {
		size = 1
	}
	var capped atomic.Bool
	spending.stop = func(error) { capped.Store(true) }

	parts, ctx := errgroup.WithContext(ctx)
	parts.SetLimit(cmp.Or(s.Parallel, waitingMissions))
	var mu sync.Mutex
	done := 0
	for at := 0; at < s.Seeds.Len() && !capped.Load(); at += size {
		if ctx.Err() != nil {
			return cmp.Or(parts.Wait(), context.Cause(ctx))
		}
		first := s.Seeds.First + uint64(at)
		parts.Go(func() error {
			flown, err := s.Elsewhere(ctx, Seeds{First: first, Last: min(first+uint64(size-1), s.Seeds.Last)})
			if err != nil {
				return err
			}
			spending.pay(flown.Spent, cost.Decision)
			if flown.Stopped != "" {
				capped.Store(true)
			}
			mu.Lock()
			defer mu.Unlock()
			for i, part := range flown.Series {
				done += copy(series[i].Flights[at:], part.Flights)
			}
			if s.Progress != nil {
				s.Progress(done, len(series)*s.Seeds.Len())
			}
			return nil
		})
	}
	return parts.Wait()
}
