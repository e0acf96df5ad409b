package provider

import (
	"context"
	"io"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/provider/replay"
	"github.com/turnout/turnout/writer"
)

// openLive opens the models themselves, and any recording that is to keep their answers.
func (p *Provider) openLive(ctx context.Context, cfg Config) error {
	wanted, err := cfg.chain(cfg.defaultProvider())
	if err != nil {
		return err
	}
	if p.policy, err = cfg.policy(turnout.DefaultRetryPolicy()); err != nil {
		return err
	}
	for _, source := range wanted {
		d, err := cfg.open(ctx, source)
		if err != nil {
			return err
		}
		if closer, ok := d.(io.Closer); ok {
			p.closers = append(p.closers, closer)
		}
		if host, ok := d.(remote); ok {
			source = sourceOf(host)
		}
		p.links = append(p.links, link{source, d})
	}
	if cfg.Record != "" {
		if p.recording, err = replay.Record(cfg.Record); err != nil {
			return err
		}
		p.closers = append(p.closers, p.recording)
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
