package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/turnout/turnout/internal/app"
)

func observeCommand() *cobra.Command {
	var (
		chromium chromiumFlags
		given    givenFlags
		goal     string
		all      bool
	)
	cmd := &cobra.Command{
		Use:     "observe URL",
		Short:   "Show the options that the agent would be offered on a page",
		Example: `  turnout observe http://localhost:3000 --task "Change my password"`,
		Args:    arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			task, visit, err := given.resolve(cmd, goal, args[0])
			if err != nil {
				return err
			}
			return chromium.with(cmd, func(c *app.Chromium) error {
				tab, err := c.Open(cmd.Context(), visit)
				if err != nil {
					return err
				}
				defer tab.Close()
				seen, err := tab.Offer(cmd.Context(), task)
				if err != nil {
					return err
				}
				if all {
					for _, group := range seen.Groups {
						seen.Options = append(seen.Options, group.Options...)
					}
					seen.Groups = seen.Groups[:0]
				}
				return present(cmd, seen, showObservation)
			})
		},
	}
	cmd.Flags().StringVar(&goal, "task", "", "rank the options against this `TASK`")
	cmd.Flags().BoolVar(&all, "all", false, "open every group, and so list every option")
	given.registerSignIn(cmd)
	chromium.register(cmd)
	return cmd
}

func showObservation(p page, seen app.Observation) {
	p.line(strong, "%s", seen.Title)
	p.line(faint, "%s", seen.URL)
	if seen.Wall != nil {
		p.line(bad, "%s is turning automated visitors away. %s", seen.Wall.Provider, seen.Wall.Guidance)
	}
	if seen.Dialog != "" {
		p.line(wary, "dialog: %s", seen.Dialog)
	}
	for _, fault := range seen.Errors {
		p.line(bad, "error: %s", fault)
	}
	p.gap()
	width := 0
	for _, option := range seen.Options {
		width = max(width, len(option.ID))
	}
	row := func(id, description string) {
		fmt.Fprintln(p, faint.Render(fmt.Sprintf("%-*s", width, id))+"  "+printable(description))
	}
	for _, option := range seen.Options {
		row(option.ID, option.Description)
	}
	grouped := 0
	for _, group := range seen.Groups {
		row(group.ID, group.Description)
		grouped += len(group.Options)
	}
	p.gap()
	if grouped == 0 {
		p.line(faint, "%s", count(len(seen.Options), "option"))
		return
	}
	p.line(faint, "%s, and %d more in %s; --all lists them", count(len(seen.Options), "option"), grouped, count(len(seen.Groups), "group"))
}
