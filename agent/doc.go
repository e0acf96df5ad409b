// Package agent carries out a task in an environment, such as a web page. Code
// lists every action and every value, a [Policy] picks among them, and the loop
// does the rest: it observes, passes each action through the gate, acts,
// verifies, undoes, keeps to its budgets, and decides when to stop.
//
//	page, err := chromium.Open(ctx, "https://shop.example/", browser.PageOptions{})
//	if err != nil {
//		return err
//	}
//	defer page.Close()
//
//	task := agent.Task{
//		Goal:   "Open the newest order and note its total",
//		Checks: []agent.Check{agent.URLContains("/orders/")},
//	}
//	result, err := agent.Run(ctx, page, agent.Either(vote.New(vote.Options{}), steps.New()), task, agent.Options{Decider: decider})
//	if err != nil {
//		return err
//	}
//	fmt.Println(result.Success, result.Answer)
//
// The package knows nothing of browsers: anything that implements [Env] will
// do. Package browser is the Chromium environment. Package vote is the policy
// for models that can judge goals, and package steps follows spelled-out steps
// with any model.
package agent
