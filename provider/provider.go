// Package provider opens a [turnout.Decider] by name, with its retries, its
// recording and its writer of text.
//
//	p, err := provider.Open(ctx, provider.Config{Provider: "local,jev", Record: "answers.jsonl"})
//	if err != nil {
//		return err
//	}
//	defer p.Close()
//	record, err := turnout.Ask(ctx, p, request)
//
// The names are local, lexical, jev, openrouter, vercel, cloudflare, openai and
// the URL of a compatible server. In a list, each is asked only what those
// before it were unsure of. Keys and addresses come from the environment.
package provider

import (
	"context"
	"errors"
	"io"
	"strings"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/provider/local"
	"github.com/turnout/turnout/provider/replay"
)

// A Provider decides, and writes text if a text model is configured. It is safe
// for concurrent use.
type Provider struct {
	decider    turnout.Decider
	links      []link
	handOver   *float64
	policy     turnout.RetryPolicy
	meter      Meter
	writer     turnout.Writer
	writerErr  error
	writerName replay.Source
	recording  *replay.Recording // nil unless recording or replaying
	closers    []io.Closer
}

// Open returns the provider that cfg asks for. It calls no hosted model.
func Open(ctx context.Context, cfg Config) (*Provider, error) {
	if cfg.Replay != "" && cfg.Record != "" {
		return nil, errors.New("--record and --replay cannot be used together; --record alone replays what it already has")
	}
	p := &Provider{meter: cfg.Meter}
	var err error
	if p.handOver, err = cfg.handOver(); err != nil {
		return nil, err
	}
	if cfg.Replay != "" {
		err = p.openReplay(cfg)
	} else {
		err = p.openLive(ctx, cfg)
	}
	if err != nil {
		return nil, errors.Join(err, p.Close())
	}
	return p, nil
}

// Decide implements [turnout.Decider].
func (p *Provider) Decide(ctx context.Context, req turnout.Request) (turnout.Response, error) {
	return p.decider.Decide(ctx, req)
}

// Name returns the provider's name as [Config.Provider] would have it. In a
// replay it is the name of the provider that was recorded.
func (p *Provider) Name() string {
	var names []string
	for _, l := range p.links {
		names = append(names, l.source.Provider)
	}
	return strings.Join(names, ",")
}

// Model returns the models that are asked for, joined by commas. A host's answers
// may name a more exact version.
func (p *Provider) Model() string {
	var models []string
	for _, l := range p.links {
		switch d := l.decider.(type) {
		case *local.Decider:
			models = append(models, d.Model())
		case remote:
			models = append(models, l.source.Model)
		}
	}
	return strings.Join(models, ",")
}

// Writer returns the writer of text, or an error that says how to configure one.
func (p *Provider) Writer() (turnout.Writer, error) { return p.writer, p.writerErr }

// WriterName returns the host and model that write text, or "" if none does.
func (p *Provider) WriterName() (host, model string) {
	return p.writerName.Provider, p.writerName.Model
}

// Close tidies the recording, if there is one, and frees the embedded model.
func (p *Provider) Close() error {
	var errs []error
	for _, closer := range p.closers {
		errs = append(errs, closer.Close())
	}
	p.closers = nil
	return errors.Join(errs...)
}
