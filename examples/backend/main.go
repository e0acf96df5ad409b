// Command backend holds a conversation with the flow in orders.yaml, and does
// what the flow asks of an application: it looks up orders, and keeps the clock.
// It reads the customer's messages from standard input, one to a line.
//
//	go run ./examples/backend
//
// The file client.ts does the same over HTTP.
package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"strings"
	"time"

	"github.com/turnout/turnout/examples"
	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/provider"
)

// totals stands in for your database of orders.
var totals = map[any]float64{"B-1042": 30, "B-2077": 480}

// perform does one action, and returns the event that tells the flow how it went.
func perform(call flow.Call, out io.Writer) flow.Event {
	if call.Name != "find_order" {
		fmt.Fprintf(out, "[%s %v]\n", call.Name, call.Args) // a shop would do the work here
		return flow.Event{Name: "done." + call.Name}
	}
	total, found := totals[call.Args["id"]]
	if !found {
		return flow.Event{Name: "error.find_order"}
	}
	return flow.Event{Name: "done.find_order", Data: map[string]any{"order": map[string]any{"total": total}}}
}

func main() {
	if err := run(context.Background(), os.Stdin, os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, in io.Reader, out io.Writer) error {
	text, err := examples.Files.ReadFile("orders.yaml")
	if err != nil {
		return err
	}
	f, err := flow.Parse("orders.yaml", text)
	if err != nil {
		return err
	}
	decider, err := provider.Open(ctx, provider.Config{Provider: "local"})
	if err != nil {
		return err
	}
	defer decider.Close()
	models, messages := flow.Models{Decider: decider}, linesOf(in)

	var results []flow.Event // that the flow has yet to hear
	conv, turn, err := f.Begin(flow.Start{Data: map[string]any{"vip": false}})
	for err == nil {
		if turn.Reply != "" {
			fmt.Fprintln(out, turn.Reply)
		}
		for _, call := range turn.Actions {
			results = append(results, perform(call, out))
		}
		if conv.Done {
			return nil
		}
		if len(results) > 0 {
			conv, turn, err = f.Signal(ctx, models, conv, results[0])
			results = results[1:]
			continue
		}

		var alarm <-chan time.Time
		if due, set := conv.Due(); set {
			alarm = time.After(time.Until(due))
		}
		select {
		case <-alarm:
			conv, turn, err = f.Tick(ctx, models, conv)
		case message, more := <-messages:
			if !more {
				return nil
			}
			conv, turn, err = f.Send(ctx, models, conv, message)
		}
	}
	return err
}

// linesOf delivers the lines that are not blank.
func linesOf(in io.Reader) <-chan string {
	lines := make(chan string)
	go func() {
		defer close(lines)
		for scanner := bufio.NewScanner(in); scanner.Scan(); {
			if strings.TrimSpace(scanner.Text()) != "" {
				lines <- scanner.Text()
			}
		}
	}()
	return lines
}
