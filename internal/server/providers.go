package server

import (
	"context"

	"github.com/turnout/turnout/internal/app"
)

// status is what the studio shows on every screen.
type status struct {
	Version  string     `json:"version"`
	Dir      string     `json:"dir"`
	ReadOnly bool       `json:"read_only"`
	Provider modelInUse `json:"provider"`
	// Writer is the model that generates replies, if there is one.
	Writer *modelInUse `json:"writer,omitempty"`
}

type modelInUse struct {
	Name   string `json:"name"`
	Model  string `json:"model"`
	Hosted bool   `json:"hosted"`
}

type providerPath struct {
	Name string `path:"name"`
}

type providerChoice struct {
	Body struct {
		Name string `json:"name" minLength:"1" doc:"A provider, or a list such as local,jev"`
	}
}

type pastedKey struct {
	Name string `path:"name"`
	Body struct {
		Key     string `json:"key" maxLength:"4096"`
		Account string `json:"account,omitempty" maxLength:"200"`
	}
}

func (s *Server) providerRoutes() {
	providers := s.app.Providers
	// changed tells every studio, if all went well.
	changed := func(err error) error {
		if err == nil {
			s.app.Announce("status", struct{}{})
		}
		return err
	}
	handle(s, operating, "GET /api/status", "Describe the server", func(ctx context.Context, _ *struct{}) (*reply[status], error) {
		return respond(s.status(ctx))
	})
	handle(s, operating, "GET /api/providers", "List the providers", func(context.Context, *struct{}) (*reply[list[app.ProviderInfo]], error) {
		return respond(list[app.ProviderInfo]{Items: providers.List()}, nil)
	})
	handle(s, operating, "PUT /api/provider", "Choose the provider that decides", func(ctx context.Context, in *providerChoice) (*struct{}, error) {
		return nil, changed(providers.Use(ctx, in.Body.Name))
	})
	handle(s, operating, "PUT /api/providers/{name}/key", "Verify a key and keep it in memory", func(ctx context.Context, in *pastedKey) (*struct{}, error) {
		return nil, changed(providers.Paste(ctx, in.Name, in.Body.Key, in.Body.Account))
	})
	handle(s, operating, "DELETE /api/providers/{name}/key", "Forget a pasted key", func(_ context.Context, in *providerPath) (*struct{}, error) {
		return nil, changed(providers.Forget(in.Name))
	})
	handle(s, operating, "POST /api/providers/{name}/verify", "Verify a provider's key", func(ctx context.Context, in *providerPath) (*struct{}, error) {
		return nil, providers.Verify(ctx, in.Name)
	})
}

func (s *Server) status(ctx context.Context) (status, error) {
	p, err := s.app.Providers.Get(ctx, "")
	if err != nil {
		return status{}, err
	}
	now := status{Version: s.opts.Version, Dir: s.app.Dir, ReadOnly: s.opts.ReadOnly, Provider: modelInUse{p.Name(), p.Model(), p.Hosted()}}
	if name, model := p.WriterName(); name != "" {
		now.Writer = &modelInUse{name, model, true}
	}
	return now, nil
}
