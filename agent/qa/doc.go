// Package qa runs suites of browser tests that are written in plain language,
// judged by code, and replayed with no model.
//
//	suite, err := qa.Load("shop.qa.yaml")
//	if err != nil {
//		return err
//	}
//	report, err := qa.Run(ctx, chromium, suite, qa.Options{Decider: decider})
//	if err != nil {
//		return err
//	}
//	fmt.Println(report.Passed, "of", report.Total, "passed in", report.Usage.Calls, "calls")
//
// A case is cut at its checks into legs, and each leg is one run of the agent. A
// case that passes leaves a recording: the controls that it used, by their
// meaning, and what the model made of its words. The next run keeps to that and
// asks no model. Where a control is gone, the model looks for what has taken its
// place, and the case is reported as healed. Nothing that it finds can change a
// check, or let through what the gate would have stopped.
package qa
