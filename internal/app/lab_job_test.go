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
		contests, contest := newContests(nil), new(Contest)
		stopped := make(chan error, 1)
		if _, err := contests.add(t.Context(), contest, func(ctx context.Context) {
			<-ctx.Done()
			stopped <- context.Cause(ctx)
		}); err != nil {
			t.Fatal(err)
		}
		_, leave := contest.Follow()
		time.Sleep(time.Hour)
		leave()
		left := time.Now()
		if err := <-stopped; !errors.Is(err, errAbandoned) || time.Since(left) != contestGrace {
			t.Errorf("it stopped %s after it was left, with %v", time.Since(left), err)
		}
	})
}
