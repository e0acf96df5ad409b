package app

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/turnout/turnout/internal/store"
	"github.com/turnout/turnout/internal/textfile"
	"github.com/turnout/turnout/provider"
)

// A ServiceSpec says what a server works on.
type ServiceSpec struct {
	// Dir holds the flow files.
	Dir string
	// DB is the history; by default, [DefaultHistory] of Dir.
	DB       string
	Provider provider.Config
}

// A Service is all that a running server holds: a folder of flows, their
// history, and the models.
type Service struct {
	newsroom
	// Dir is the absolute path of the folder of flows.
	Dir       string
	Providers *Providers
	DB        *store.DB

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
	if s.Providers, err = OpenProviders(ctx, spec.Provider); err != nil {
		return err
	}
	s.parts = append(s.parts, s.Providers)

	if spec.DB == "" { // real conversations must not end up in the user's repository
		if err := textfile.Write(filepath.Join(filepath.Dir(DefaultHistory(s.Dir)), ".gitignore"), []byte("*\n")); err != nil {
			return errors.Join(err, errors.New("name a place for the history with --db"))
		}
	}
	if s.DB, err = store.Open(ctx, cmp.Or(spec.DB, DefaultHistory(s.Dir))); err != nil {
		return err
	}
	s.parts = append(s.parts, s.DB)
	return nil
}

// Close stops what is running, and closes what was opened.
func (s *Service) Close() (err error) {
	for _, part := range slices.Backward(s.parts) {
		err = errors.Join(err, part.Close())
	}
	return err
}
