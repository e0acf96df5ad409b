package steps

import (
	"context"
	"slices"

	"github.com/turnout/turnout/agent"
)

// renamedFrom is the confidence from which a new name is taken for an old one.
// It is far below sureFrom, as the caller has other grounds.
const renamedFrom = 0.3

// Renamed returns the one of names that says what old said, or "". It is for a
// caller who knows that a control with one of them stands where the old one did.
func Renamed(ctx context.Context, now *agent.Situation, old string, names []string) (string, error) {
	names = filter(names, func(name string) bool { return len(words(name)) > 0 && !contradicts(words(old), words(name)) })
	if len(names) == 0 {
		return "", nil
	}
	req, err := request(whichRenamed, old, now.Task.Goal, now.View.Title, names)
	if err != nil {
		return "", err
	}
	req.Questions[0].ID, req.Questions[0].Threshold = "renamed", renamedFrom
	record, err := now.Ask(ctx, req)
	if err != nil {
		return "", err
	}
	answer := record.Answers[0]
	if i := slices.Index(req.Questions[0].Outcomes(), answer.Choice); answer.Sure && i < len(names) {
		return names[i], nil
	}
	return "", nil
}
