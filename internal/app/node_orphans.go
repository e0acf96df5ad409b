package app

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/turnout/turnout/internal/store"
	"github.com/turnout/turnout/internal/wait"
)

// rollCallEvery is how often a node looks for runs that a dead one has left.
const rollCallEvery = time.Second

// callRoll sees to what dead nodes have left: at once, and then until the service closes.
func (s *Service) callRoll(ctx context.Context) error {
	if err := s.endOrphans(ctx); err != nil {
		return err
	}
	life := s.node.life
	s.node.working.Go(func() {
		for wait.For(life, rollCallEvery) {
			err := errors.Join(s.endOrphans(life), s.Runs.requeue(life))
			if err != nil && life.Err() == nil && !errors.Is(err, store.ErrUnavailable) {
				slog.ErrorContext(life, "the runs of a server that has died were not seen to", "error", err)
			}
		}
	})
	return nil
}

func (s *Service) endOrphans(ctx context.Context) error {
	dead, err := s.node.roll.Dead(ctx, s.DB)
	for _, node := range dead {
		browserRuns, suiteRuns, failure := s.DB.FailBrowsing(ctx, node, errCutOff.Error())
		err = errors.Join(err, failure, s.Runs.endAll(ctx, node, errCutOff))
		for topic, ids := range map[string][]string{stageChanged: browserRuns, browserRunNews: browserRuns, suiteRunNews: suiteRuns} {
			for _, id := range ids {
				s.hear(store.Note{Topic: topic, ID: id})
				s.DB.Tell(store.Note{Topic: topic, ID: id})
			}
		}
	}
	return err
}
