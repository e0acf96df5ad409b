package cli

import (
	"errors"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/internal/app"
	"github.com/turnout/turnout/provider"
)

// providerFlags are the flags of every command that decides.
type providerFlags struct{ provider.Config }

func (f *providerFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.Provider, "provider", "", "who decides: local, lexical, jev, openrouter, vercel, cloudflare, openai or a URL;\nlocal,jev asks the second when the first is unsure (default $TURNOUT_PROVIDER,\nelse jev if $TYPESAFE_API_KEY is set, else local)")
	flags.StringVar(&f.Model, "model", "", "the provider's model; for local, a name from 'turnout model list' or a folder")
	flags.Func("hand-over", "in a list of providers, ask the next below this `CONFIDENCE`\n(default $TURNOUT_HAND_OVER, else the threshold)", setConfidence(&f.HandOver))
	flags.StringVar(&f.Record, "record", "", "keep answers in `FILE`, and ask only what it lacks")
	flags.StringVar(&f.Replay, "replay", "", "answer from `FILE` alone, with no key")
}

// with opens the provider, calls use, and closes it, which saves any recording.
func (f *providerFlags) with(cmd *cobra.Command, use func(*provider.Provider) error) error {
	f.Progress = cmd.ErrOrStderr()
	p, err := provider.Open(cmd.Context(), f.Config)
	if err != nil {
		return err
	}
	err = use(p)
	if closeErr := p.Close(); closeErr != nil {
		return closeErr // a lost recording outranks a failed check
	}
	return err
}

// setConfidence parses a flag for which 0 is not the same as leaving it out.
func setConfidence(dst **float64) func(string) error {
	return func(text string) error {
		confidence, err := strconv.ParseFloat(text, 64)
		if err != nil {
			return errors.New("write a number like 0.75")
		}
		*dst = &confidence
		return nil
	}
}

// setHistory parses --db. An empty one comes of a variable that is not set, and does not mean the default.
func setHistory(dst *string) func(string) error {
	return func(place string) error {
		if place == "" {
			return errors.New("name a file or a postgres:// URL, or leave the flag out")
		}
		*dst = place
		return nil
	}
}

func registerFlowFlags(cmd *cobra.Command, spec *app.FlowSpec) {
	cmd.Flags().Func("threshold", "move at this `CONFIDENCE` or above, from 0 to 1 (default the flow's)", setConfidence(&spec.Threshold))
	cmd.Flags().BoolVar(&spec.WrittenReplies, "written-replies", false, "say replies as written, even if the flow generates them")
}

func registerSuiteFlags(cmd *cobra.Command, spec *app.SuiteSpec, opts *suite.Options) {
	registerSelectionFlags(cmd, &spec.Tags, &spec.Name)
	cmd.Flags().IntVar(&opts.Concurrency, "parallel", suite.DefaultConcurrency, "run `N` cases at once")
	registerColumnFlags(cmd, &spec.Columns)
}

func registerSelectionFlags(cmd *cobra.Command, tags *[]string, name *string) {
	cmd.Flags().StringSliceVar(tags, "tag", nil, "run only cases with this `TAG`; repeatable")
	cmd.Flags().StringVar(name, "name", "", "run only cases whose name contains `TEXT`")
}

func registerColumnFlags(cmd *cobra.Command, columns *suite.Columns) {
	cmd.Flags().StringVar(&columns.Text, "text-column", "", "the `NAME` of a table's column of messages")
	cmd.Flags().StringVar(&columns.Label, "label-column", "", "the `NAME` of a table's column of labels")
}
