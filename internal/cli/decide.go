package cli

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/app"
	"github.com/turnout/turnout/internal/clip"
	"github.com/turnout/turnout/internal/textfile"
	"github.com/turnout/turnout/provider"
	"github.com/turnout/turnout/provider/systemone"
)

// shownOutcomes is how many of a choice's likeliest options are printed for people.
const shownOutcomes = 5

func decideCommand() *cobra.Command {
	var decider providerFlags
	cmd := &cobra.Command{
		Use:   "decide [REQUEST]",
		Short: "Answer choice, noul and score questions about some state",
		Long: "Answer a request in the form of POST /v1/systemone, from a JSON file or standard input.\n" +
			"--provider and --model say who decides; the request's own model is ignored.",
		Example: `  echo '{"state": "I want my money back", "questions": {"refund": {"type": "noul", "instructions": "Is this about a refund?"}}}' | turnout decide`,
		Args:    arguments(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			name, body, err := readRequest(cmd, firstOr(args, "-"))
			if err != nil {
				return err
			}
			req, err := app.ParseDecision(body)
			if err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			return decider.with(cmd, func(p *provider.Provider) error {
				resp, err := app.Decide(cmd.Context(), p, req)
				if err != nil {
					return fmt.Errorf("%s: %w", name, err)
				}
				return present(cmd, resp, func(p page, resp systemone.Response) { showDecision(p, req, resp) })
			})
		},
	}
	decider.register(cmd)
	return cmd
}

// readRequest returns the text of a file or, for "-", of standard input, and what to call it.
func readRequest(cmd *cobra.Command, path string) (name string, text []byte, err error) {
	if path != "-" {
		text, err = textfile.Read(path)
		return path, text, err
	}
	name = "standard input"
	if isTerminal(cmd.InOrStdin()) {
		return name, nil, errors.New("name a request's file, or pipe one in; see `turnout decide --help`")
	}
	if text, err = io.ReadAll(io.LimitReader(cmd.InOrStdin(), textfile.MaxSize+1)); err == nil {
		text, err = textfile.Decode(name, text)
	}
	return name, text, err
}

func showDecision(p page, req systemone.Request, resp systemone.Response) {
	for _, q := range req.Questions {
		answer := resp.Answers[q.ID]
		switch q.Kind {
		case turnout.Noul:
			p.line(strong, "%s: %.2f that it is so", q.ID, *answer.Noul)
		case turnout.Choice:
			p.line(strong, "%s: %s, with confidence %.2f", q.ID, answer.Choice, *answer.Confidence)
			for _, outcome := range answer.Probabilities.Ranked()[:min(len(q.Options), shownOutcomes)] {
				p.line(plain, "  %.2f  %s", outcome.P, outcome.Outcome)
			}
		case turnout.Score:
			p.line(strong, "%s: %.2f on a scale from 0 to %d, with confidence %.2f", q.ID, *answer.Score, len(q.Options)-1, *answer.Confidence)
			for level, outcome := range answer.Probabilities {
				legend := strings.Join(strings.Fields(answer.Legend[strconv.Itoa(level)].String()), " ")
				p.line(plain, "  %.2f  %d %s", outcome.P, level, clip.To(legend, 70))
			}
		}
	}
	p.line(faint, "Decided by %s.", resp.Model)
}
