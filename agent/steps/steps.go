// Package steps is the policy that follows spelled-out steps with any model.
package steps

import (
	"context"

	"github.com/turnout/turnout/agent"
)

// New returns the policy for one run.
func New() agent.Policy {
	return agent.PolicyFunc(func(context.Context, *agent.Situation) (agent.Proposal, error) {
		return agent.Proposal{Stop: agent.Stuck, Reason: "following steps is not built yet"}, nil
	})
}
