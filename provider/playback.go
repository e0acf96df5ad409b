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
	sources, err := cfg.replayed(p.recording)
	if err != nil {
		return err
	}
	for _, source := range sources {
		p.links = append(p.links, link{source: source})
	}
	p.decider = p.WithRetry(turnout.RetryPolicy{})
	p.writerName = p.recording.Setup().Writer
	p.writer = p.recording.Writer(p.writerName, nil)
	return nil
}

// replayed returns the sources in a recording that c asks for.
func (c Config) replayed(recording *replay.Recording) ([]replay.Source, error) {
	latest, held := recording.Setup().Deciders, recording.Sources()
	if len(held) == 0 {
		return nil, fmt.Errorf("%s holds no answers; fill it with --record", c.Replay)
	}
	if len(latest) == 0 {
		latest = held[:1] // the first run died before it could note its setup
	}
	if c.Provider == "" && c.Model == "" {
		return latest, nil
	}

	var names []string
	for _, source := range latest {
		names = append(names, source.Provider)
	}
	sources, err := c.chain(strings.Join(names, ","))
	if err != nil {
		return nil, err
	}
	for i, want := range sources {
		at := slices.IndexFunc(held, func(s replay.Source) bool {
			return s.Provider == want.Provider && (want.Model == "" || s.Model == want.Model)
		})
		if at < 0 {
			return nil, fmt.Errorf("%s is %w in %s, which holds %s; leave out --provider and --model, or --record with them",
				want, replay.ErrNotRecorded, c.Replay, held[0])
		}
		sources[i] = held[at]
	}
	return sources, nil
}
