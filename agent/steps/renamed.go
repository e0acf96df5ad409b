package steps

import (
	"context"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/rank"
)

// clearLead is how many times likelier a new name must be than the next.
const clearLead = 3

// Renamed returns the one of names that says what old said, or "". It is for a
// caller who knows that a control with one of them stands where the old one did.
// The model must find it odds times likelier than none, so the surer the caller,
// the lower the odds.
func Renamed(ctx context.Context, now *agent.Situation, old string, names []string, odds float64) (string, error) {
	names = filter(names, func(name string) bool { return len(words(name)) > 0 && !contradicts(words(old), words(name)) })
	if len(names) == 0 {
		return "", nil
	}
	req, err := request(whichRenamed, old, now.Task.Goal, now.View.Title, names[:min(len(names), shortlist)])
	if err != nil {
		return "", err
	}
	req.Questions[0].ID = "renamed"
	record, err := now.Ask(ctx, req)
	if err != nil {
		return "", err
	}
	judged := record.Answers[0].Probabilities
	chances := make([]float64, len(names)+1) // a last of 0, so that there is a runner-up
	for i := range names {
		chances[i] = judged.Of(optionID(i))
	}
	order := rank.Order(chances)
	if best := chances[order[0]]; best > odds*judged.Of(none) && best > clearLead*chances[order[1]] {
		return names[order[0]], nil
	}
	return "", nil
}
