package turnout

import "context"

// Escalate returns a Decider that asks first, and passes on to second only the
// questions on which first abstained or was not sure.
func Escalate(first, second Decider) Decider {
	return escalate(first, second, func(a Answer) bool { return a.Sure })
}

// EscalateBelow is [Escalate] with a hand-over point of its own: whatever the
// questions' thresholds, it keeps first's answers that have at least that confidence.
func EscalateBelow(point float64, first, second Decider) Decider {
	return escalate(first, second, func(a Answer) bool { return a.Abstained == "" && a.Confidence >= point })
}

func escalate(first, second Decider, keep func(Answer) bool) Decider {
	return DeciderFunc(func(ctx context.Context, req Request) (Response, error) {
		early, err := Ask(ctx, first, req)
		if err != nil {
			return Response{}, err
		}
		hard := Request{State: req.State}
		var places []int // of the hard questions among them all
		for i, answer := range early.Answers {
			if !keep(answer) {
				hard.Questions, places = append(hard.Questions, req.Questions[i]), append(places, i)
			}
		}
		if len(hard.Questions) == 0 {
			return early.Response, nil
		}
		late, err := Ask(ctx, second, hard)
		if err != nil {
			return Response{}, err
		}
		for i, answer := range late.Answers {
			early.Answers[places[i]] = answer
		}
		return Response{Answers: early.Answers, Usage: early.Usage.Plus(late.Usage)}, nil
	})
}
