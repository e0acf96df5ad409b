//go:build linux

package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/browser"
)

func (t *trial) serveStudio() (err error) {
	if t.chromium == nil {
		t.chromium, err = browser.Launch(t.ctx, browser.Options{})
	}
	return cmp.Or(err, t.serve())
}

// A gesture is something that a user of the studio does.
type gesture func(t *trial, page *browser.Page) error

// visit opens a screen of the studio, with nothing cached, and goes through some gestures.
func (t *trial) visit(screen string, gestures ...gesture) error {
	page, err := t.chromium.Open(t.ctx, t.server+"/?token="+token+"#"+screen, browser.PageOptions{})
	if err != nil {
		return err
	}
	t.closers = append(t.closers, page.Close)
	for _, g := range gestures {
		if err := g(t, page); err != nil {
			return err
		}
	}
	return nil
}

// see waits for some words.
func see(words string) gesture {
	return func(t *trial, page *browser.Page) error {
		for shown, start := "", time.Now(); ; pause(start) {
			now, err := page.Content(t.ctx, browser.Text)
			if err != nil {
				return fmt.Errorf("waiting for %q: %w; the studio shows %.2000q", words, err, shown)
			}
			if shown = now; strings.Contains(shown, words) {
				return nil
			}
		}
	}
}

func click(name string) gesture       { return act(name, agent.Action{Verb: agent.Click}) }
func fill(name, value string) gesture { return act(name, agent.Action{Verb: agent.Type, Value: value}) }

// act waits for a control with a name that can take an action, and takes it.
func act(name string, action agent.Action) gesture {
	return func(t *trial, page *browser.Page) error {
		for start := time.Now(); ; pause(start) {
			view, err := page.Observe(t.ctx)
			if err != nil {
				return fmt.Errorf("waiting for %q: %w", name, err)
			}
			for _, c := range view.Controls {
				if c.Name == name && slices.Contains(c.Verbs, action.Verb) {
					action.Target = c
					if _, err := page.Act(t.ctx, action); !errors.Is(err, agent.ErrStale) {
						return err
					}
				}
			}
		}
	}
}
