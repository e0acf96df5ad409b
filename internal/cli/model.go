package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/turnout/turnout/internal/hub"
	"github.com/turnout/turnout/internal/spell"
)

// A modelInfo is a model of the catalogue, as this machine has it.
type modelInfo struct {
	Name    string `json:"name"`
	About   string `json:"about"`
	Bytes   int64  `json:"bytes"`
	Default bool   `json:"default"`
	// Dir is empty if the model has not been downloaded.
	Dir string `json:"dir,omitempty"`

	megabytes int64
}

func describeModel(m hub.Model) modelInfo {
	info := modelInfo{Name: m.Name, About: m.About, Bytes: m.Size(), Default: m.Name == hub.Default.Name, megabytes: m.Megabytes()}
	if hub.Cached(m, hub.Options{}) {
		info.Dir, _ = hub.Dir(m, hub.Options{}) // known, as the model is there
	}
	return info
}

func modelListCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "list",
		Short: "List the embedded models, and which are downloaded",
		Args:  arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			var models []modelInfo
			for _, m := range hub.Catalogue {
				models = append(models, describeModel(m))
			}
			return present(cmd, models, showModels)
		},
	}
}

func showModels(p page, models []modelInfo) {
	var rows [][]string
	for _, m := range models {
		downloaded := "no"
		if m.Dir != "" {
			downloaded = "yes"
		}
		if m.Default {
			m.Name += " (default)"
		}
		rows = append(rows, []string{m.Name, m.About, downloaded, fmt.Sprintf("%d MB", m.megabytes)})
	}
	p.table([]string{"Model", "About", "Downloaded", "Size"}, rows, 3, len(rows))
}

func modelPullCommand() *cobra.Command {
	return &cobra.Command{
		Use:       "pull [MODEL]",
		Short:     "Download a model now, or repair a damaged copy",
		Args:      arguments(0, 1),
		ValidArgs: hub.Names(),
		RunE: func(cmd *cobra.Command, args []string) error {
			name := firstOr(args, hub.Default.Name)
			m, known := hub.Lookup(name)
			if !known {
				return fmt.Errorf("there is no model %q; %s", name, spell.Advice(name, hub.Names()))
			}
			if _, err := hub.Fetch(cmd.Context(), m, hub.Options{Progress: cmd.ErrOrStderr(), Repair: true}); err != nil {
				return err
			}
			return present(cmd, describeModel(m), func(p page, m modelInfo) { p.line(good, "%s is in %s", m.Name, m.Dir) })
		},
	}
}
