package netguard

import (
	"context"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"time"
)

const (
	// A browser keeps six connections to a host.
	idleConnections = 6
	idleTimeout     = time.Minute
)

// A Proxy is an HTTP proxy on loopback that reaches only what its guard allows.
// It does not look inside TLS.
type Proxy struct {
	// URL is what to give the browser.
	URL string

	guard           *Guard
	server          *http.Server
	direct, relayed *http.Transport
	forward         *httputil.ReverseProxy
	cancel          context.CancelFunc
}

// Listen starts a proxy, which runs until it is closed.
func (g *Guard) Listen() (*Proxy, error) {
	ctx, cancel := context.WithCancel(context.Background())
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		cancel()
		return nil, fmt.Errorf("starting the address guard: %w", err)
	}
	p := &Proxy{URL: "http://" + listener.Addr().String(), guard: g, cancel: cancel}
	p.direct = &http.Transport{
		DisableCompression: true, MaxIdleConnsPerHost: idleConnections, IdleConnTimeout: idleTimeout,
		DialContext: func(ctx context.Context, _, address string) (net.Conn, error) {
			return g.dial(ctx, endpointOf(&url.URL{Host: address}))
		},
	}
	p.relayed = &http.Transport{
		DisableCompression: true, MaxIdleConnsPerHost: idleConnections, IdleConnTimeout: idleTimeout,
		DialContext: g.network.Dial, Proxy: func(r *http.Request) (*url.URL, error) { return g.network.Proxy(r.URL) },
	}
	quiet := log.New(io.Discard, "", 0)
	p.forward = &httputil.ReverseProxy{
		// The site gets the query as the browser wrote it, even one that Go would not parse.
		Rewrite:   func(r *httputil.ProxyRequest) { r.Out.URL.RawQuery = r.In.URL.RawQuery },
		Transport: p, FlushInterval: -1, ErrorLog: quiet,
		// Any answer would pass for the site's own. A dropped connection is a network error.
		ErrorHandler: func(http.ResponseWriter, *http.Request, error) { panic(http.ErrAbortHandler) },
	}
	p.server = &http.Server{Handler: http.HandlerFunc(p.serve), ErrorLog: quiet, BaseContext: func(net.Listener) context.Context { return ctx }}
	go p.server.Serve(listener) //nolint:errcheck // it ends with Close
	return p, nil
}

// Close stops the proxy and ends its connections.
func (p *Proxy) Close() error {
	p.cancel()
	p.direct.CloseIdleConnections()
	p.relayed.CloseIdleConnections()
	return p.server.Close()
}

func (p *Proxy) serve(w http.ResponseWriter, r *http.Request) {
	switch {
	case r.Method == http.MethodConnect:
		p.tunnel(w, r)
	case r.URL.Scheme == "http":
		w.Header()["Content-Type"] = nil // guessing one is the browser's business
		p.forward.ServeHTTP(w, r)
	default:
		http.Error(w, "This is a proxy.", http.StatusBadRequest)
	}
}

// RoundTrip sends a request of this process's own, under the same guard.
func (p *Proxy) RoundTrip(r *http.Request) (*http.Response, error) {
	via, err := p.guard.upstream(r.Context(), r.URL)
	if err != nil {
		return nil, err
	}
	transport := p.direct
	if via != nil {
		transport = p.relayed
	}
	response, err := transport.RoundTrip(r)
	return response, p.guard.record(endpointOf(r.URL), err)
}

// tunnel carries TLS and WebSockets.
func (p *Proxy) tunnel(w http.ResponseWriter, r *http.Request) {
	site, err := p.open(r.Context(), &url.URL{Scheme: "https", Host: r.Host})
	if err != nil {
		w.WriteHeader(http.StatusBadGateway)
		return
	}
	defer site.Close()
	browser, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	defer browser.Close()
	defer context.AfterFunc(r.Context(), func() { site.Close() })()
	if _, err := io.WriteString(browser, "HTTP/1.1 200 OK\r\n\r\n"); err != nil {
		return
	}
	go func() {
		_, _ = io.Copy(site, buffered) // however it ends, the tunnel is over
		site.Close()
	}()
	_, _ = io.Copy(browser, site)
}

func (p *Proxy) open(ctx context.Context, u *url.URL) (net.Conn, error) {
	e := endpointOf(u)
	via, err := p.guard.upstream(ctx, u)
	if err != nil {
		return nil, err
	}
	if via == nil {
		return p.guard.dial(ctx, e)
	}
	conn, err := p.guard.network.through(ctx, via, e)
	return conn, p.guard.record(e, err)
}
