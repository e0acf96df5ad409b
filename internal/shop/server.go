package shop

import (
	"context"
	"net"
	"net/http"
	"time"
)

// patience is how long a client may take over a request.
const patience = 30 * time.Second

// A Server is a running shop.
type Server struct {
	// URL has no trailing slash: http://127.0.0.1:7421.
	URL string

	server *http.Server
	done   chan struct{}
}

// Start serves a new shop on addr, or if that is empty on a free loopback port.
func Start(addr string, opts Options) (*Server, error) {
	handler, err := New(opts)
	if err != nil {
		return nil, err
	}
	if addr == "" {
		addr = "127.0.0.1:0"
	}
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", addr)
	if err != nil {
		return nil, err
	}
	reached := *listener.Addr().(*net.TCPAddr)
	if reached.IP.IsUnspecified() {
		reached.IP = net.IPv4(127, 0, 0, 1)
	}
	s := &Server{
		URL:    "http://" + reached.String(),
		server: &http.Server{Handler: handler, ReadTimeout: patience},
		done:   make(chan struct{}),
	}
	go func() {
		defer close(s.done)
		_ = s.server.Serve(listener) // it ends when Close says so
	}()
	return s, nil
}

// Close stops the shop, and frees its port.
func (s *Server) Close() error {
	err := s.server.Close()
	<-s.done
	return err
}
