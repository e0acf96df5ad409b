package app

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

func TestWorkIsStoppedOnceNobodyHasFollowedItForAWhile(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		comparisons, comparison := newComparisons(nil), new(ComparisonJob)
		stopped := make(chan error, 1)
		if _, err := comparisons.add(t.Context(), comparison, func(ctx context.Context) {
			<-ctx.Done()
			stopped <- context.Cause(ctx)
		}); err != nil {
			t.Fatal(err)
		}
		_, leave := comparison.Follow()
		time.Sleep(time.Hour)
		leave()
		left := time.Now()
		if err := <-stopped; !errors.Is(err, errAbandoned) || time.Since(left) != comparisonGrace {
			t.Errorf("it stopped %s after it was left, with %v", time.Since(left), err)
		}
	})
}
