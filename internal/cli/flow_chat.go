package cli

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/internal/app"
	"github.com/turnout/turnout/provider"
)

// explained is how many options a turn shows with --explain.
const explained = 5

func flowChatCommand() *cobra.Command {
	var (
		spec     app.ChatSpec
		decider  providerFlags
		messages []string
		c        chat
	)
	cmd := &cobra.Command{
		Use:   "chat FLOW [-m MESSAGE]...",
		Short: "Talk to a flow",
		Long: `Talk to a flow. Without -m it reads a message from each line of standard input.
"/event NAME [JSON]" sends an event as the application would, and "/wait 30s" lets time pass.`,
		Example: `  turnout flow chat examples/support.yaml -m "I was charged twice"`,
		Args:    arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			spec.Path = args[0]
			f, err := spec.Load() // before a model is loaded for it
			if err != nil {
				return err
			}
			return decider.with(cmd, func(p *provider.Provider) (err error) {
				if c.Chat, err = app.NewChat(cmd.Context(), f, p, spec); err != nil {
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
	registerStartFlags(cmd, &spec)
	registerFlowFlags(cmd, &spec.FlowSpec)
	decider.register(cmd)
	return cmd
}

func registerStartFlags(cmd *cobra.Command, spec *app.ChatSpec) {
	cmd.Flags().StringVar(&spec.State, "start", "", "begin in this `STATE`")
	cmd.Flags().Func("data", "start with this `JSON` object as the application's data", func(text string) (err error) {
		spec.Data, err = app.ParseData(text)
		return err
	})
}

// A chat is one conversation at the command line.
type chat struct {
	*app.Chat
	cmd     *cobra.Command
	explain bool
	typed   bool // a person types the messages, so they are on the screen already
}

func (c *chat) begin(cmd *cobra.Command) {
	if c.cmd = cmd; !wantsJSON(cmd) {
		showSaid(newPage(cmd), c.Opening)
	}
}

// listen sends each line of in, until the input or the conversation ends. Time
// passes only for a person, so that a script goes the same way on any machine.
func (c *chat) listen(ctx context.Context, in io.Reader) error {
	c.typed = isTerminal(in)
	lines, failed := readLines(in)
	for clock := time.Now(); !c.typed || !c.Conversation().Done; {
		var alarm <-chan time.Time
		if due, timed := c.Conversation().Due(); timed && c.typed {
			alarm = time.After(due.Sub(c.Now()) - time.Since(clock))
		}
		if c.typed {
			fmt.Fprint(c.cmd.ErrOrStderr(), "> ")
		}
		var line string
		select {
		case <-ctx.Done():
			return ctx.Err()
		case err := <-failed:
			return err
		case <-alarm:
			fmt.Fprintln(c.cmd.ErrOrStderr())
		case line = <-lines:
		}
		if c.typed {
			passed := time.Since(clock)
			clock = clock.Add(passed)
			if err := c.tell(c.Wait(ctx, passed)); err != nil {
				return err
			}
		}
		if strings.TrimSpace(line) == "" {
			continue
		}
		if err := c.send(ctx, line); err != nil && c.typed {
			newPage(c.cmd).line(bad, "%v", err) // the conversation is as it was, so they can try again
		} else if err != nil {
			return err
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

func (c *chat) send(ctx context.Context, line string) error {
	turns, err := c.Say(ctx, line)
	if len(turns) > 0 && !c.typed && !wantsJSON(c.cmd) {
		newPage(c.cmd).line(plain, "> %s", strings.TrimSpace(line))
	}
	return c.tell(turns, err)
}

// tell shows the turns that were taken, and passes on the fault that ended them, if any.
func (c *chat) tell(turns []flow.Turn, fault error) error {
	for _, turn := range turns {
		if err := present(c.cmd, turn, c.show); err != nil {
			return err
		}
	}
	return fault
}

func (c *chat) show(p page, turn flow.Turn) {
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
	showSaid(p, turn)
}

func showSaid(p page, turn flow.Turn) {
	for _, effect := range suite.Effects(turn) {
		p.line(faint, "  %s", effect)
	}
	if turn.Reply != "" {
		p.line(strong, "%s", turn.Reply)
	}
	if turn.Done {
		p.line(faint, "  The conversation has ended.")
	}
}
