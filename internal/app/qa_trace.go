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
	opts.Watch = func(log string, page *browser.Page) (func(agent.Event), func()) {
		hear, done := func(agent.Event) {}, func() {}
		if watch != nil {
			hear, done = watch(log, page)
		}
		return tracing.Steps(ctx, hear), done
	}
	return opts
}
