package cli

import (
	"bufio"
	"context"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/turnout/turnout/agent"
)

// approvalTime is how long a question waits for a person. Silence is a no.
const approvalTime = 5 * time.Minute

// approver returns a function that asks the person at the terminal, or nil if there is none.
func approver(cmd *cobra.Command) func(context.Context, agent.Risk) (bool, error) {
	if !isTerminal(cmd.InOrStdin()) || !isTerminal(cmd.ErrOrStderr()) {
		return nil
	}
	person := &person{in: bufio.NewReader(cmd.InOrStdin()), out: errorPage(cmd), patience: approvalTime}
	return person.approve
}

// A person answers questions at a terminal.
type person struct {
	in       *bufio.Reader
	out      page
	patience time.Duration

	asking sync.Mutex // a suite's cases ask one at a time
	away   bool       // a question went unanswered, so a late answer must not meet the next
}

func (p *person) approve(ctx context.Context, risk agent.Risk) (bool, error) {
	p.asking.Lock()
	defer p.asking.Unlock()
	if p.away {
		return false, nil
	}
	p.out.line(wary, "    This may be irreversible: %s", risk)
	fmt.Fprint(p.out, "    Go ahead? [y/N] ")
	answer := make(chan string, 1)
	go func() {
		line, _ := p.in.ReadString('\n') // the end of the input is a no
		answer <- strings.ToLower(strings.TrimSpace(line))
	}()
	select {
	case line := <-answer:
		return line == "y" || line == "yes", nil
	case <-time.After(p.patience):
		p.away = true
		p.out.line(wary, "No answer, so no.")
		return false, nil
	case <-ctx.Done():
		return false, ctx.Err()
	}
}
