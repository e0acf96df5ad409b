// Package reflex picks an action for each agent of a simulation or a machine,
// within a deadline, whatever becomes of the model.
//
// Code lists each agent's options, says in a few words what each would lead to,
// marks the unsafe ones, and names a fallback. A [Controller] asks the model
// about all agents in one request:
//
//	controller := reflex.Controller{Decider: jev.WithRetry(reflex.RetryPolicy()), Mission: "Reach the dock without touching anything."}
//	round, err := controller.Decide(ctx, []reflex.Agent{{
//		ID:          "cart",
//		Observation: turnout.Text("The dock is ahead and to the left."),
//		Options: []reflex.Option{
//			{ID: "left", Verdict: "clear; heads for the dock"},
//			{ID: "ahead", Verdict: "hits a shelf in 1 s", Unsafe: true},
//			{ID: "stop", Verdict: "clear; makes no progress"},
//		},
//		Fallback: reflex.Choice{Option: "stop"},
//	}})
//	if err != nil {
//		return err
//	}
//	drive(round.Picks[0].Option)
//
// The shield withholds unsafe options, and [Controller.Recheck] judges a pick
// again if the world has moved on. When the model is late or wrong, the fallback
// is used. Each [Pick] says who made it, so that the model gets no credit for that.
//
// An [Adviser] asks a slow [Planner] for [Advice] when an agent is unsure or
// stuck. It never holds up a pick, and never makes one. [LLM] is a planner
// that asks a text model.
//
// The package knows nothing of drones. Package lab is a world to try it in.
package reflex
