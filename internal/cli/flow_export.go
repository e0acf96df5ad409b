package cli

import (
	"errors"
	"math"

	"github.com/spf13/cobra"

	"github.com/turnout/turnout/internal/app"
	"github.com/turnout/turnout/provider"
)

func flowExportCommand() *cobra.Command {
	var (
		to, path string
		replace  bool
		decider  providerFlags
	)
	cmd := &cobra.Command{
		Use:     "export FLOW [CASES]... --to FORMAT -o PATH",
		Short:   "Write a flow as a TypeScript project, an XState machine or a Mermaid diagram",
		Example: "  turnout flow export support.yaml --to typescript -o support/\n  turnout flow export support.yaml --to xstate -o machine.json",
		Args:    arguments(1, math.MaxInt),
		RunE: func(cmd *cobra.Command, args []string) error {
			if to == "" || path == "" {
				return errors.New("say what to write and where, as in `--to typescript -o project/`")
			}
			write := func(loaded *app.Suite, p *provider.Provider) error {
				exported, err := app.Export(cmd.Context(), to, loaded.Flow, loaded.Cases, p)
				if err != nil {
					return err
				}
				written, err := app.WriteExport(exported, path, replace)
				if err != nil {
					return err
				}
				return present(cmd, written, showWritten)
			}
			spec := app.SuiteSpec{FlowSpec: app.FlowSpec{Path: args[0]}, Files: args[1:]}
			if !app.ExportPlaysCases(to) {
				f, err := spec.FlowSpec.Load()
				if err != nil {
					return err
				}
				return write(&app.Suite{Flow: f}, nil)
			}
			loaded, err := spec.LoadForExport()
			if err != nil {
				return err
			}
			return decider.with(cmd, func(p *provider.Provider) error { return write(loaded, p) })
		},
	}
	cmd.Flags().StringVar(&to, "to", "", "the `FORMAT`: typescript, xstate or mermaid")
	cmd.Flags().StringVarP(&path, "output", "o", "", "write to `PATH`: a file, a folder or a .zip")
	cmd.Flags().BoolVarP(&replace, "force", "f", false, "replace files that exist")
	decider.register(cmd)
	return cmd
}

func showWritten(p page, written app.Written) {
	for _, path := range written.Paths {
		p.line(plain, "Wrote %s", path)
	}
	for _, note := range written.Notes {
		p.line(wary, "  %s", note)
	}
}
