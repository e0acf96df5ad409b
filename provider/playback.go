package provider

import (
	"fmt"
	"slices"
	"strings"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/provider/replay"
)

// openReplay answers from a recording alone: as its latest run did, unless cfg
// names another provider or model that it holds. The environment has no say, so
// that a replay is the same on every machine.
func (p *Provider) openReplay(cfg Config) (err error) {
	if p.recording, err = replay.Load(cfg.Replay); err != nil {
		return err
	}
	setup, held := p.recording.Setup(), p.recording.Sources()
	if len(held) == 0 {
		return fmt.Errorf("%s holds no answers; fill it with --record", cfg.Replay)
	}
	wanted := setup.Deciders
	if len(wanted) == 0 {
		wanted = held[:1] // the first run died before it could note its setup
	}
	if cfg.Provider != "" || cfg.Model != "" {
		var names []string
		for _, source := range wanted {
			names = append(names, source.Provider)
		}
		if wanted, err = cfg.chain(strings.Join(names, ",")); err != nil {
			return err
		}
	}
	for _, want := range wanted {
		at := slices.Index(held, want)
		if cfg.Provider != "" || cfg.Model != "" {
			at = slices.IndexFunc(held, func(s replay.Source) bool {
				return s.Provider == want.Provider && (want.Model == "" || s.Model == want.Model)
			})
		}
		if at < 0 {
			return fmt.Errorf("%s is %w in %s, which holds %s; leave out --provider and --model, or --record with them",
				want, replay.ErrNotRecorded, cfg.Replay, held[0])
		}
		p.add(held[at], nil)
	}
	p.decider = p.WithRetry(turnout.RetryPolicy{})
	p.writer, p.writerName = p.recording.Writer(setup.Writer, nil), setup.Writer
	return nil
}
