package cli

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/internal/app"
	"github.com/turnout/turnout/provider"
)

// explained is how many options a turn shows with --explain.
const explained = 5

func flowChatCommand() *cobra.Command {
	var (
		spec     app.FlowSpec
		decider  providerFlags
		messages []string
		c        chat
	)
	cmd := &cobra.Command{
		Use:     "chat FLOW [-m MESSAGE]...",
		Short:   "Talk to a flow",
		Long:    "Talk to a flow. Without -m it reads a message from each line of standard input.",
		Example: `  turnout flow chat examples/support.yaml -m "I was charged twice"`,
		Args:    arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			spec.Path = args[0]
			if c.flow, err = spec.Load(); err != nil {
				return err
			}
			return decider.with(cmd, func(p *provider.Provider) (err error) {
				if c.models, err = app.Models(c.flow, p); err != nil {
					return err
				}
				c.begin(cmd)
				if len(messages) == 0 {
					return c.listen(cmd.Context(), cmd.InOrStdin())
				}
				for _, message := range messages {
					if err := c.send(cmd.Context(), message); err != nil {
						return err
					}
				}
				return nil
			})
		},
	}
	cmd.Flags().StringArrayVarP(&messages, "message", "m", nil, "send `MESSAGE`; repeat for more turns")
	cmd.Flags().BoolVar(&c.explain, "explain", false, "show each turn's likeliest options")
	registerFlowFlags(cmd, &spec)
	decider.register(cmd)
	return cmd
}

// A chat is one conversation at the command line.
type chat struct {
	cmd     *cobra.Command
	flow    *flow.Flow
	models  flow.Models
	conv    flow.Conversation
	explain bool
	typed   bool // a person types the messages, so they are on the screen already
}

func (c *chat) begin(cmd *cobra.Command) {
	c.cmd, c.conv = cmd, c.flow.Start()
	if !wantsJSON(cmd) && c.conv.Reply() != "" {
		newPage(cmd).line(strong, "%s", c.conv.Reply())
	}
}

// listen sends each line of in, until the input or the conversation ends.
func (c *chat) listen(ctx context.Context, in io.Reader) error {
	c.typed = isTerminal(in)
	lines, failed := readLines(in)
	for !c.typed || !c.conv.Done {
		if c.typed {
			fmt.Fprint(c.cmd.ErrOrStderr(), "> ")
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case err := <-failed:
			return err
		case line := <-lines:
			if strings.TrimSpace(line) == "" {
				continue
			}
			if err := c.send(ctx, line); err != nil && c.typed {
				newPage(c.cmd).line(bad, "%v", err) // the conversation is as it was, so they can try again
			} else if err != nil {
				return err
			}
		}
	}
	return nil
}

// readLines reads in the background, as a read cannot be interrupted. At the
// end it sends the error, if any, or nil.
func readLines(in io.Reader) (<-chan string, <-chan error) {
	lines, done := make(chan string), make(chan error, 1)
	go func() {
		scanner := bufio.NewScanner(in)
		for scanner.Scan() {
			lines <- scanner.Text()
		}
		if err := scanner.Err(); err != nil {
			done <- fmt.Errorf("reading a message of at most %d KB: %w", flow.MaxMessageBytes>>10, err)
		}
		close(done)
	}()
	return lines, done
}

func (c *chat) send(ctx context.Context, message string) error {
	conv, turn, err := c.flow.Send(ctx, c.models, c.conv, message)
	if err != nil {
		return err
	}
	c.conv = conv
	return present(c.cmd, turn, c.show)
}

func (c *chat) show(p page, turn flow.Turn) {
	if !c.typed {
		p.line(plain, "> %s", turn.Message)
	}
	summary := turn.Summary()
	if turn.Provider != "" {
		summary += fmt.Sprintf("  [%s %s, %.0f ms]", turn.Provider, turn.Model, turn.LatencyMS)
	}
	p.line(faint, "  %s", summary)
	if c.explain {
		ranked := turn.Probabilities.Ranked()
		for _, option := range ranked[:min(len(ranked), explained)] {
			p.line(faint, "    %.2f %-20s %s", option.P, strings.Repeat("█", int(option.P*20+0.5)), option.Outcome)
		}
	}
	if turn.Reply != "" {
		p.line(strong, "%s", turn.Reply)
	}
	if turn.Done {
		p.line(faint, "  The conversation has ended.")
	}
}
