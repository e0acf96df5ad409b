package app

import (
	"context"
	"errors"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/flow/convert"
	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/internal/fault"
)

// Export is [Export] for a served flow, with its cases and the provider in use.
func (s *Service) Export(ctx context.Context, flowName, to string) (convert.Exported, error) {
	loaded, err := s.Folder.Flow(flowName)
	if err != nil {
		return convert.Exported{}, err
	}
	var cases []suite.Case
	if to == "typescript" { // a mistake in the cases need not hold up a diagram
		if cases, err = s.Folder.Cases(flowName); err != nil {
			return convert.Exported{}, err
		}
	}
	p, err := s.Providers.Get(ctx, "")
	if err != nil {
		return convert.Exported{}, err
	}
	exported, err := Export(ctx, to, loaded.Flow, cases, p)
	if _, providers := errors.AsType[*turnout.ProviderError](err); !providers && !errors.Is(err, turnout.ErrBadAnswer) {
		err = fault.Invalid(err)
	}
	exported.Notes = append([]string{}, exported.Notes...)
	return exported, err
}
