package cli

import (
	"github.com/spf13/cobra"

	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/internal/app"
)

func flowCheckCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "check FLOW",
		Short: "Find unreachable states, dead ends and missing criteria, with no model",
		Args:  arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			checkup, err := app.CheckFlow(args[0])
			if err != nil {
				return err
			}
			if err := present(cmd, checkup, func(p page, c app.Checkup) { showCheckup(p, args[0], c) }); err != nil {
				return err
			}
			if len(checkup.Diagnostics) > 0 {
				return errFailed
			}
			return nil
		},
	}
}

func showCheckup(p page, path string, c app.Checkup) {
	for _, d := range c.Diagnostics {
		p.line(plain, "%s:%d: %s (%s)", path, d.Line, d.Message, d.Code)
	}
	style, verdict := good, "no problems"
	if len(c.Diagnostics) > 0 {
		style, verdict = bad, count(len(c.Diagnostics), "problem")
	}
	p.line(style, "%s: %s, %s, %s; %s", c.Flow, count(c.States, "state"), count(c.Transitions, "transition"), count(c.Cases, "case"), verdict)
	if c.Cases == 0 {
		p.line(faint, "Write cases in %s to test it.", suite.Beside(path))
	}
}
