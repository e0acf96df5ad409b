// Package flow runs conversations over a set of states. On each turn the flow
// lists the states that the conversation may move to, a model picks one or
// stays, and the flow moves only if the pick is confident enough.
//
//	support, err := flow.Load("support.yaml")
//	if err != nil {
//		return err
//	}
//	conv := support.Start()
//	fmt.Println(conv.Reply())
//
//	conv, turn, err := support.Send(ctx, flow.Models{Decider: decider}, conv, "I was charged twice")
//	if err != nil {
//		return err // conv is as it was
//	}
//	fmt.Println(turn.State, turn.Reply)
//
// A [Flow] never changes and serves any number of conversations at once. A
// [Conversation] is a plain value: store it as JSON between messages.
//
// Package suite tests a flow, and package convert makes one from other formats.
package flow
