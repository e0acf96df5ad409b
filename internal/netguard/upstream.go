package netguard

import (
	"bufio"
	"context"
	"crypto/tls"
	"encoding/base64"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"

	"golang.org/x/net/proxy"
)

// upstream returns the user's own proxy for u, or nil. It vets what it hands over.
func (g *Guard) upstream(ctx context.Context, u *url.URL) (*url.URL, error) {
	if g.network.Proxy == nil {
		return nil, nil
	}
	e := endpointOf(u)
	proxy, err := g.network.Proxy(u)
	if err != nil {
		return nil, g.record(e, err)
	}
	if proxy == nil || strings.HasSuffix(e.host, ".localhost") {
		return nil, nil
	}
	return proxy, g.vet(ctx, e)
}

// through connects to e by way of the user's proxy.
func (n Network) through(ctx context.Context, via *url.URL, e endpoint) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	if strings.HasPrefix(via.Scheme, "socks") {
		socks, err := proxy.FromURL(via, dialer{ctx, n})
		if err != nil {
			return nil, err
		}
		return socks.(proxy.ContextDialer).DialContext(ctx, "tcp", e.String())
	}
	conn, err := n.Dial(ctx, "tcp", endpointOf(via).String())
	if err != nil {
		return nil, err
	}
	if via.Scheme == "https" {
		conn = tls.Client(conn, &tls.Config{ServerName: via.Hostname()})
	}
	defer context.AfterFunc(ctx, func() { conn.Close() })()
	if err := connect(conn, via.User, e); err != nil {
		conn.Close()
		return nil, fmt.Errorf("the proxy at %s: %w", via.Host, err)
	}
	return conn, nil
}

// connect asks the HTTP proxy on conn for a tunnel to e.
func connect(conn net.Conn, user *url.Userinfo, e endpoint) error {
	request := &http.Request{Method: http.MethodConnect, URL: &url.URL{Host: e.String()}, Header: http.Header{}}
	if user != nil {
		password, _ := user.Password()
		request.Header.Set("Proxy-Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(user.Username()+":"+password)))
	}
	if err := request.Write(conn); err != nil {
		return err
	}
	// The browser speaks first in a tunnel, so the reader can swallow nothing.
	response, err := http.ReadResponse(bufio.NewReader(conn), request) //nolint:bodyclose // the body is the tunnel
	if err == nil && response.StatusCode != http.StatusOK {
		return fmt.Errorf("it answered %s", response.Status)
	}
	return err
}

// A dialer is a Network as package proxy wants it.
type dialer struct {
	ctx     context.Context
	network Network
}

func (d dialer) Dial(network, address string) (net.Conn, error) {
	return d.network.Dial(d.ctx, network, address)
}
