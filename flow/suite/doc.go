// Package suite regression-tests a flow. A [Case] is some messages, events and
// waits, and where each should lead; [Run] plays the cases and returns a
// [Report].
//
//	cases, err := suite.Load(support, suite.Beside("support.yaml"), suite.Columns{})
//	if err != nil {
//		return err
//	}
//	report, err := suite.Run(ctx, support, flow.Models{Decider: decider}, cases, suite.Options{})
//	if err != nil {
//		return err
//	}
//	for _, result := range report.Cases {
//		if !result.Passed {
//			fmt.Println(result.Trace())
//		}
//	}
//
// [Report.Compare] labels regressions against an earlier report, and [Tune]
// finds the threshold that suits the cases best.
package suite
