package app

import (
	"context"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/browser"
	"github.com/turnout/turnout/agent/qa"
	"github.com/turnout/turnout/internal/tracing"
)

// traced returns a suite's options with each attempt's steps traced.
func traced(ctx context.Context, opts qa.Options) qa.Options {
	watch := opts.Watch
	opts.Watch = func(name string, a qa.Attempt, page *browser.Page) (w qa.Watcher) {
		if watch != nil {
			w = watch(name, a, page)
		}
		if w.Hear == nil {
			w.Hear = func(agent.Event) {}
		}
		w.Hear = tracing.Steps(ctx, w.Hear)
		return w
	}
	return opts
}
