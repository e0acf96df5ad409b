package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/turnout/turnout/internal/app"
)

func flowImportCommand() *cobra.Command {
	var spec app.ImportSpec
	cmd := &cobra.Command{
		Use:     "import FILE -o FLOW",
		Short:   "Make a flow from a table of messages and labels, SCXML, XState or Jev State",
		Example: "  turnout flow import intents.csv -o intents.yaml\n  turnout flow import jev-state-workspace.json -o flows/",
		Args:    arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if spec.To == "" {
				return errors.New("say where the flow goes, as in `-o flow.yaml`")
			}
			spec.From = args[0]
			imports, err := app.ImportFlows(spec)
			if err != nil {
				return err
			}
			return present(cmd, imports, showImports)
		},
	}
	cmd.Flags().StringVarP(&spec.To, "output", "o", "", "write to `PATH`: a .yaml or .json file, or a folder")
	cmd.Flags().BoolVarP(&spec.Replace, "force", "f", false, "replace files that exist")
	registerColumnFlags(cmd, &spec.Columns)
	return cmd
}

func showImports(p page, imports []app.Import) {
	for _, i := range imports {
		p.line(plain, "Wrote %s: %s, %s", i.Path, count(i.States, "state"), count(i.Examples, "example"))
		if i.CasesPath != "" {
			p.line(plain, "Wrote %s: %s", i.CasesPath, count(i.Cases, "case"))
		}
		for _, note := range i.Notes {
			p.line(wary, "  %s", note)
		}
	}
}
