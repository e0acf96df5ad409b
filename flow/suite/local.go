package suite

import (
	"fmt"

	"github.com/turnout/turnout"
)

// A LocalShare is how much of a run the embedded model answered by itself.
type LocalShare struct {
	// Turns counts those that a model decided, and Local those that needed no hosted one.
	Turns int `json:"turns"`
	Local int `json:"local"`
	// CostUSD is what deciding the rest cost.
	CostUSD float64 `json:"cost_usd"`
}

func (s LocalShare) String() string {
	return fmt.Sprintf("%d of %d turns (%.1f%%) were answered locally, and the rest cost $%.6f",
		s.Local, s.Turns, 100*float64(s.Local)/float64(max(s.Turns, 1)), s.CostUSD)
}

// CountLocal sets [Report.LocalFirst], even if one model decided every turn.
func (r *Report) CountLocal() { r.LocalFirst = new(countLocal(r.Cases)) }

func countLocal(results []Result) (s LocalShare) {
	for _, result := range results {
		for _, turn := range result.Turns {
			s.add(turn)
		}
	}
	return s
}

func (s *LocalShare) add(turn Played) {
	if turn.Provider != "" {
		s.Turns++
	}
	if turn.local() {
		s.Local++
	}
	s.CostUSD += turn.HostedUSD
}

func (p *Played) local() bool { return turnout.IsEmbedded(p.Provider) && !p.Hosted }
