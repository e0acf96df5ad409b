// Package server is the HTTP door: the API, its OpenAPI document, and the studio.
// Handlers parse, call one function of package app, and answer.
package server

import (
	"cmp"
	"context"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/turnout/turnout/internal/app"
)

const (
	// DefaultRate is the requests a second that each token may make: several times
	// the turns that two cores can decide.
	DefaultRate = 2000
	// drainLimit is long enough for a turn that waits on a hosted model's retries.
	drainLimit = 35 * time.Second
	// headerLimit frees a connection that sends no request, and idleLimit one that has gone quiet.
	headerLimit, idleLimit = 10 * time.Second, 2 * time.Minute
)

// Options configure a server. Only Token is required.
type Options struct {
	// Token may do everything. AppToken, if set, may only hold conversations and call the decision API.
	Token, AppToken string
	// ReadOnly refuses every change to the flow files.
	ReadOnly bool
	// Hosts are the names by which the server may be reached, beside localhost and its own addresses.
	Hosts   []string
	Rate    float64
	Version string
	Log     *slog.Logger
}

// A Server answers HTTP requests for a service.
type Server struct {
	app     *app.Service
	opts    Options
	mux     *http.ServeMux
	api     huma.API
	metrics *metrics
	// closing ends the streams, which would otherwise outlast any shutdown.
	closing chan struct{}
}

// New returns a server of service.
func New(service *app.Service, opts Options) *Server {
	opts.Rate, opts.Log = cmp.Or(opts.Rate, DefaultRate), cmp.Or(opts.Log, slog.Default())
	s := &Server{app: service, opts: opts, mux: http.NewServeMux(), metrics: newMetrics(), closing: make(chan struct{})}
	s.api = newAPI(s.mux, opts.Version)
	s.routes()
	return s
}

func (s *Server) routes() {
	s.mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "ok\n") })
	s.mux.HandleFunc("GET /readyz", s.ready)
	s.mux.Handle("GET /openapi.json", s.require(conversing, s.openAPI()))
	s.mux.Handle("GET /metrics", s.require(operating, s.metrics.handler()))
	s.mux.Handle("GET /api/stream", s.require(operating, http.HandlerFunc(s.stream)))
	s.mux.HandleFunc("POST /api/session", s.unlock)
	s.mux.HandleFunc("/", s.studio())
	s.providerRoutes()
	s.flowRoutes()
	s.exportRoute()
	s.caseRoutes()
	s.conversationRoutes()
	s.reviewRoutes()
	s.runRoutes()
	s.viewerRoutes()
	s.suiteRoutes()
	s.historyRoutes()
	s.labRoutes()
	s.reflexRoute()
	s.systemOneRoutes()
}

// ready tells a load balancer whether this server can reach the history.
func (s *Server) ready(w http.ResponseWriter, r *http.Request) {
	if s.app.DB.Ping(r.Context()) != nil {
		refuse(w, http.StatusServiceUnavailable, "the database cannot be reached")
		return
	}
	_, _ = io.WriteString(w, "ok\n")
}

// Serve answers requests until ctx ends, and then lets those under way finish.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	if own, err := netip.ParseAddrPort(listener.Addr().String()); err == nil {
		s.app.Viewer.Shun(own.Port())
	}
	server := &http.Server{
		Handler:           s.metrics.measure(s.guard(listener.Addr(), s.mux)),
		ReadHeaderTimeout: headerLimit,
		IdleTimeout:       idleLimit,
		ErrorLog:          slog.NewLogLogger(s.opts.Log.Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}

	close(s.closing)
	drain, cancel := context.WithTimeout(context.WithoutCancel(ctx), drainLimit)
	defer cancel()
	return errors.Join(server.Shutdown(drain), server.Close())
}
