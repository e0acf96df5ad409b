package replay

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/turnout/turnout"
)

// Writer is [Recording.Decider] for generated text. A reply becomes part of the
// next question, so a conversation replays only if its replies do.
func (r *Recording) Writer(source Source, live turnout.Writer) turnout.Writer {
	return &writer{r, source, live}
}

type writer struct {
	*Recording
	source Source
	live   turnout.Writer
}

func (w *writer) Write(ctx context.Context, prompt turnout.Prompt) (turnout.Draft, error) {
	prompt.Messages = slices.Clone(prompt.Messages) // the caller may reuse its own
	key := keyOf(prompt, w.source)
	var usage turnout.Usage
	for {
		found, other := w.lookUp(key)
		var err error
		switch {
		case found != nil:
			return turnout.Draft{Text: found.Text, Provider: found.Provider, Model: found.Model, Usage: usage}, w.keepSource()
		case !w.writable:
			err = w.notRecorded("the generated text")
		case other == nil:
			usage, err = w.pay(ctx, key, prompt)
		default:
			err = await(ctx, other)
		}
		if err != nil {
			return turnout.Draft{}, err
		}
	}
}

// lookUp returns the draft, or else claims it unless some other caller has.
func (w *writer) lookUp(key string) (found *draft, other <-chan struct{}) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if l, ok := w.drafts[key]; ok {
		return l.Draft, nil
	}
	return nil, w.claim(claimKey{prompt: key})
}

func (w *writer) pay(ctx context.Context, key string, prompt turnout.Prompt) (turnout.Usage, error) {
	defer w.release(claimKey{prompt: key})
	written, err := w.live.Write(ctx, prompt)
	if err != nil {
		return turnout.Usage{}, err
	}
	if strings.TrimSpace(written.Text) == "" {
		return turnout.Usage{}, fmt.Errorf("%w from %s: the text is blank", turnout.ErrBadAnswer, w.source)
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	return written.Usage, w.keep(line{Prompt: &prompt, Draft: &draft{written.Text, written.Provider, written.Model}, Source: w.source})
}

// keepSource makes this writer the one to replay.
func (w *writer) keepSource() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.writable || w.setup.Writer == w.source {
		return nil
	}
	return w.keep(line{Setup: &Setup{Deciders: w.setup.Deciders, Writer: w.source}})
}
