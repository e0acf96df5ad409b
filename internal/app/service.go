package app

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/turnout/turnout/internal/store"
	"github.com/turnout/turnout/internal/workspace"
	"github.com/turnout/turnout/provider"
)

// A ServiceSpec says what a server works on.
type ServiceSpec struct {
	// Dir holds the flow files.
	Dir string
	// DB is the history, as a path or a postgres:// URL; by default, [DefaultHistory] of Dir.
	DB       string
	Provider provider.Config
}

// A Service is all that a running server holds: a folder of flows, their
// history, the models, and a browser.
type Service struct {
	newsroom
	// Dir is the absolute path of the folder of flows.
	Dir           string
	Providers     *Providers
	DB            *store.DB
	Folder        *workspace.Folder
	Conversations *Conversations
	Runs          *Runs
	Demo          *Demo
	Viewer        *Viewer
	Suites        *Suites
	Flights       *Flights
	Comparisons   *Comparisons
	Reflexes      *Reflexes
	// Embedded answers the decision API, which is never relayed to a host.
	Embedded *provider.Provider

	node  *node
	parts []io.Closer // in the order of opening
}

// DefaultHistory returns where the history of the flows in dir is kept.
func DefaultHistory(dir string) string { return filepath.Join(dir, ".turnout", "history.db") }

// OpenService opens everything that spec names. ctx bounds only the opening.
func OpenService(ctx context.Context, spec ServiceSpec) (*Service, error) {
	s := new(Service)
	if err := s.open(ctx, spec); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func (s *Service) open(ctx context.Context, spec ServiceSpec) (err error) {
	if s.Dir, err = filepath.Abs(spec.Dir); err != nil {
		return err
	}
	if info, err := os.Stat(s.Dir); err != nil || !info.IsDir() {
		return errors.New(spec.Dir + " is not a folder; name the one that holds your flows, or make it")
	}
	if s.Providers, err = openProviders(ctx, spec.Provider); err != nil {
		return err
	}
	s.Reflexes = &Reflexes{providers: s.Providers, sessions: map[string]*reflexSession{}}
	s.parts = append(s.parts, s.Providers, s.Reflexes)
	if s.Embedded, err = openEmbedded(ctx, spec.Provider, s.Providers.own); err != nil {
		return err
	}
	s.parts = append(s.parts, s.Embedded)
	s.Flights, s.Comparisons = newFlights(s.Providers), newComparisons(s.Providers)
	s.parts = append(s.parts, s.Flights, s.Comparisons)

	if s.DB, err = OpenHistory(ctx, s.Dir, spec.DB); err != nil {
		return err
	}
	s.parts = append(s.parts, s.DB)

	if s.Folder, err = workspace.Open(s.Dir); err != nil {
		return err
	}
	s.parts = append(s.parts, s.Folder, s.Folder.Watch(func(change workspace.Change) { s.Announce("flow", change) }))
	s.Conversations = openConversations(s.DB, s.Folder, s.Providers)
	s.parts = append(s.parts, s.Conversations)

	s.node = newNode(s.DB, &s.newsroom)
	s.Runs = &Runs{db: s.DB, folder: s.Folder, providers: s.Providers, node: s.node}
	s.Demo = &Demo{folder: s.Folder}
	s.Viewer = newViewer(s)
	s.Suites = &Suites{viewer: s.Viewer}

	// The node joins before it has a run, and leaves after its last has ended.
	leave, err := s.DB.Join(ctx, s.hear)
	if err != nil {
		return err
	}
	s.parts = append(s.parts, closer(leave), s.Demo, s.Viewer, s.Suites,
		s.Folder.WatchSuites(func(change workspace.Change) { s.Announce("suite", change) }))
	if err := s.Runs.start(ctx); err != nil {
		return err
	}
	s.parts = append(s.parts, s.Runs, s.node)
	return s.callRoll(ctx)
}

// A closer is a way to close that cannot fail.
type closer func()

func (c closer) Close() error {
	c()
	return nil
}

// Close stops what is running, and closes what was opened.
func (s *Service) Close() (err error) {
	for _, part := range slices.Backward(s.parts) {
		err = errors.Join(err, part.Close())
	}
	return err
}
