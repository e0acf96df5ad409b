package vote_test

import (
	"testing"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/vote"
)

func BenchmarkOffer(b *testing.B) {
	view := links(2000).view
	for b.Loop() {
		vote.Offer(agent.Task{Goal: "Open the entry for 1777 in the index"}, view)
	}
}
