package app

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/turnout/turnout/agent"
)

func TestSilenceIsANoAndALateYesApprovesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var g gate
		g.open(3)
		start := time.Now()
		if allowed, err := g.wait(t.Context(), agent.Risk{}); allowed || err != nil || time.Since(start) != approvalWait {
			t.Errorf("after %s, got %v, %v", time.Since(start), allowed, err)
		}
		g.open(7)
		if g.answer(3, true) || !g.answer(7, false) || g.answer(7, true) {
			t.Error("only the first answer to the request that waits may count")
		}
		if allowed, _ := g.wait(t.Context(), agent.Risk{}); allowed {
			t.Error("the step was allowed")
		}
	})
}
