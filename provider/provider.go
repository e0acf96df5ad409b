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
	"github.com/turnout/turnout/writer"
)

// A Provider decides, and writes text if a text model is configured. It is safe
// for concurrent use.
type Provider struct {
	decider    turnout.Decider
	links      []link
	handOver   *float64
	policy     turnout.RetryPolicy
	meter      Meter
	names      []string
	models     []string
	remotes    []remote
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

func (p *Provider) openLive(ctx context.Context, cfg Config) error {
	wanted, err := cfg.chain(cfg.defaultProvider())
	if err != nil {
		return err
	}
	if p.policy, err = cfg.policy(turnout.DefaultRetryPolicy()); err != nil {
		return err
	}
	deciders := make([]turnout.Decider, len(wanted))
	for i, want := range wanted {
		if deciders[i], err = cfg.open(ctx, want); err != nil {
			return err
		}
		if closer, ok := deciders[i].(io.Closer); ok {
			p.closers = append(p.closers, closer)
		}
		if embedded, ok := deciders[i].(*local.Decider); ok {
			p.models = append(p.models, embedded.Model())
		}
		if host, ok := deciders[i].(remote); ok {
			p.remotes, p.models = append(p.remotes, host), append(p.models, sourceOf(host).Model)
			wanted[i] = sourceOf(host)
		}
	}
	if cfg.Record != "" {
		if p.recording, err = replay.Record(cfg.Record); err != nil {
			return err
		}
		p.closers = append(p.closers, p.recording)
	}
	for i, source := range wanted {
		p.add(source, deciders[i])
	}
	p.decider = p.WithRetry(p.policy)
	p.writer, p.writerErr = p.liveWriter(cfg)
	return nil
}

func (p *Provider) liveWriter(cfg Config) (turnout.Writer, error) {
	getenv := cfg.Getenv
	if cfg.writerEnv != nil {
		getenv = cfg.writerEnv
	}
	host, err := writer.New(getenv)
	if err != nil {
		return nil, err
	}
	p.writerName = replay.Source{Provider: sourceOf(host).Provider, Model: host.Model()}
	policy, err := cfg.policy(writer.DefaultRetryPolicy())
	if err != nil {
		return nil, err
	}
	w := retryingWriter(host, policy, p.meter, p.writerName.Provider)
	if p.recording != nil {
		w = p.recording.Writer(sourceOf(host), w)
	}
	return w, nil
}

// A link is one decider of the chain. In a replay it has only its source.
type link struct {
	source  replay.Source
	decider turnout.Decider
}

// add puts a decider at the end of the chain.
func (p *Provider) add(source replay.Source, d turnout.Decider) {
	p.links, p.names = append(p.links, link{source, d}), append(p.names, source.Provider)
}

// WithRetry returns a Decider that asks the same models, and shares their
// recording, but holds the hosted ones to another policy.
func (p *Provider) WithRetry(policy turnout.RetryPolicy) turnout.Decider {
	return p.chain(p.links, policy)
}

// LocalFirst returns the two stages of a list such as local,jev: the embedded
// model, and those that it hands over to. For any other list they are nil.
func (p *Provider) LocalFirst() (embedded, hosted turnout.Decider) {
	if len(p.names) < 2 || !turnout.IsEmbedded(p.names[0]) || turnout.IsEmbedded(p.names[1]) {
		return nil, nil
	}
	return p.chain(p.links[:1], p.policy), p.chain(p.links[1:], p.policy)
}

// HandOver returns the hand-over point, or nil if each question's threshold serves as that.
func (p *Provider) HandOver() *float64 { return p.handOver }

func (p *Provider) chain(links []link, policy turnout.RetryPolicy) turnout.Decider {
	var chain turnout.Decider
	for _, link := range links {
		d := link.decider
		if _, hosted := d.(remote); hosted {
			d = retrying(d, policy, p.meter, link.source.Provider)
		}
		// Each is recorded by itself, since which of them gets a question
		// depends on the threshold, and a recording must not.
		if p.recording != nil {
			d = p.recording.Decider(link.source, d)
		}
		switch {
		case chain == nil:
			chain = d
		case p.handOver == nil:
			chain = turnout.Escalate(chain, d)
		default:
			chain = turnout.EscalateBelow(*p.handOver, chain, d)
		}
	}
	return chain
}

// Decide implements [turnout.Decider].
func (p *Provider) Decide(ctx context.Context, req turnout.Request) (turnout.Response, error) {
	return p.decider.Decide(ctx, req)
}

// Name returns the provider's name as [Config.Provider] would have it. In a
// replay it is the name of the provider that was recorded.
func (p *Provider) Name() string { return strings.Join(p.names, ",") }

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
