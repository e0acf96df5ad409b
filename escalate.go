package turnout

import "context"

// Escalate returns a Decider that asks first, and passes on to second only the
// questions on which first abstained or was not sure.
func Escalate(first, second Decider) Decider {
	return DeciderFunc(func(ctx context.Context, req Request) (Response, error) {
		early, err := Ask(ctx, first, req)
		if err != nil {
			return Response{}, err
		}
		hard := Request{State: req.State}
		for i, answer := range early.Answers {
			if !answer.Sure {
				hard.Questions = append(hard.Questions, req.Questions[i])
			}
		}
		if len(hard.Questions) == 0 {
			return early.Response, nil
		}
		late, err := Ask(ctx, second, hard)
		if err != nil {
			return Response{}, err
		}
		for _, answer := range late.Answers {
			early.Answers[early.index(answer.Question)] = answer
		}
		return Response{Answers: early.Answers, Usage: early.Usage.Plus(late.Usage)}, nil
	})
}
