package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/turnout/turnout/internal/hub"
	"github.com/turnout/turnout/internal/shop"
)

// teachCompletion tells the shell what each argument and flag of cmd, and of the
// commands below it, may be. It goes by the placeholders in their help, so a new
// flag that takes a FILE or a DIR needs nothing here.
func teachCompletion(cmd *cobra.Command) {
	for _, sub := range cmd.Commands() {
		teachCompletion(sub)
	}
	if cmd.ValidArgs == nil {
		cmd.ValidArgsFunction = completeArgument
	}
	teach := func(flag *pflag.Flag) {
		_ = cmd.RegisterFlagCompletionFunc(flag.Name, flagCompletion(flag)) // it exists, and is met once
	}
	cmd.Flags().VisitAll(teach)
	cmd.PersistentFlags().VisitAll(teach)
}

// completeArgument completes the next argument in a usage such as "test FLOW [CASES]...".
func completeArgument(cmd *cobra.Command, given []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	for i, word := range strings.Fields(cmd.Use)[1:] {
		placeholder := strings.Trim(word, "[].")
		if strings.HasPrefix(placeholder, "-") {
			break
		}
		if i == len(given) || strings.HasSuffix(word, "...") {
			return placeholderCompletion(placeholder)(cmd, given, typed)
		}
	}
	return nil, cobra.ShellCompDirectiveNoFileComp
}

func flagCompletion(flag *pflag.Flag) cobra.CompletionFunc {
	if values := flagValues(flag.Name); values != nil {
		return cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)
	}
	placeholder, _ := pflag.UnquoteUsage(flag)
	return placeholderCompletion(placeholder)
}

// flagValues lists the usual values of the flags with this name, if they have any.
func flagValues(name string) []string {
	switch name {
	case "provider":
		return []string{"local", "lexical", "jev", "openrouter", "vercel", "cloudflare", "openai", "local,jev"}
	case "model":
		return hub.Names()
	case "irreversible":
		return []string{"refuse", "ask", "allow"}
	case "policy":
		return []string{"auto", "vote", "steps"}
	case "format":
		return []string{"text", "markdown", "html", "aria"}
	case "table":
		return []string{"csv", "json"}
	case "to":
		return []string{"typescript", "xstate", "mermaid"}
	case "pilot":
		return labPilots
	case "planner":
		return labPlanners
	case "variant":
		var names []string
		for _, variant := range slices.Concat(shop.Breakages, shop.HarmlessChanges) {
			names = append(names, variant.Name)
		}
		return names
	}
	return nil
}

func placeholderCompletion(placeholder string) cobra.CompletionFunc {
	files := func(extensions ...string) cobra.CompletionFunc {
		return cobra.FixedCompletions(extensions, cobra.ShellCompDirectiveFilterFileExt)
	}
	switch placeholder {
	case "FLOW":
		return files("yaml", "yml", "json")
	case "CASES":
		return files("yaml", "yml", "json", "csv", "tsv")
	case "SUITE":
		return files("yaml", "yml", "json", "jsonl")
	case "REPORT", "REQUEST", "LOG":
		return files("json")
	case "FILE", "PATH":
		return cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault)
	case "DIR":
		return cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
	case "SETUP":
		return cobra.FixedCompletions(slices.Concat(labPilots, labPlanners), cobra.ShellCompDirectiveNoFileComp)
	}
	return cobra.NoFileCompletions
}
