// Package turnout holds the one idea that the rest of the module is built on:
// code lists what may happen next, a model only picks, and code checks the
// pick before it acts.
//
// A [Request] carries some state and a few [Question] values about it. A
// [Decider] answers each with a probability for every option. [Ask] puts the
// request, refuses an answer that does not fit it, and returns a [Record] of
// the whole decision:
//
//	record, err := turnout.Ask(ctx, decider, turnout.Request{
//		State: turnout.Text("The pump is leaking onto the floor."),
//		Questions: []turnout.Question{{
//			ID:           "crew",
//			Kind:         turnout.Choice,
//			Instructions: turnout.Text("Who should fix it?"),
//			Options: []turnout.Option{
//				{ID: "plumber", Description: turnout.Text("Pipes, pumps and leaks")},
//				{ID: "electrician", Description: turnout.Text("Wiring and lights")},
//			},
//			Threshold: 0.7,
//		}},
//	})
//	if err != nil {
//		return err
//	}
//	if crew := record.Answer("crew"); crew.Sure {
//		dispatch(crew.Choice)
//	}
//
// Package provider opens a Decider by name. [Retry] and [Escalate] wrap one.
package turnout
