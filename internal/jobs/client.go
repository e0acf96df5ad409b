package jobs

import (
	"context"
	"database/sql"
	"fmt"
	"log/slog"
	"os"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	"github.com/riverqueue/river/rivermigrate"

	"github.com/turnout/turnout/internal/store"
)

const (
	// attempts is one because River cannot know whether work is safe to do again.
	// A second attempt at a run would pay again for the first's answers.
	attempts = 1
	// timeout is room for the largest suite on a slow host. River's own is a minute.
	timeout = 24 * time.Hour
	// rescueAfter is when River gives up a job whose process died. It must never
	// take a job that is still within its time for one.
	rescueAfter = timeout + time.Hour
)

// newClient brings River's tables up to date, and returns a client with cfg's
// queues and workers. It polls, so there is no listening connection to lose.
func newClient(ctx context.Context, db *store.DB, cfg river.Config) (*river.Client[*sql.Tx], error) {
	var driver riverdriver.Driver[*sql.Tx] = riverdatabasesql.New(db.Writer)
	if cfg.PollOnly = db.Pool() != nil; !cfg.PollOnly {
		driver = riversqlite.New(db.Writer)
	}
	if cfg.Logger == nil {
		cfg.Logger = slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelError}))
	}
	if err := db.Alone(ctx, func() error { return migrate(ctx, driver, cfg.Logger) }); err != nil {
		return nil, fmt.Errorf("preparing the job queue: %w", err)
	}
	cfg.MaxAttempts, cfg.JobTimeout, cfg.RescueStuckJobsAfter = attempts, timeout, rescueAfter
	cfg.FetchCooldown = river.FetchCooldownMin // a job added within the cooldown of another waits for the next poll
	return river.NewClient(driver, &cfg)
}

func migrate(ctx context.Context, driver riverdriver.Driver[*sql.Tx], logger *slog.Logger) error {
	migrator, err := rivermigrate.New(driver, &rivermigrate.Config{Logger: logger})
	if err == nil {
		_, err = migrator.Migrate(ctx, rivermigrate.DirectionUp, nil)
	}
	return err
}
