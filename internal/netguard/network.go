package netguard

import (
	"bufio"
	"cmp"
	"context"
	"crypto/tls"
	"encoding/base64"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"strings"
	"time"

	"golang.org/x/net/http/httpproxy"
	"golang.org/x/net/proxy"
)

const (
	dialTimeout = 30 * time.Second
	// headStart is how long one address of a host is tried alone (RFC 8305).
	headStart = 250 * time.Millisecond
)

// A Network is the world beyond a guard.
type Network struct {
	Lookup func(ctx context.Context, host string) ([]netip.Addr, error)
	Dial   func(ctx context.Context, network, address string) (net.Conn, error)
	// Proxy, if set, returns the user's own proxy for an address, or nil.
	Proxy func(*url.URL) (*url.URL, error)
}

// System returns the real network, with the proxies that HTTP_PROXY,
// HTTPS_PROXY, ALL_PROXY and NO_PROXY set.
func System() Network {
	config := httpproxy.FromEnvironment()
	all := cmp.Or(os.Getenv("ALL_PROXY"), os.Getenv("all_proxy"))
	config.HTTPProxy, config.HTTPSProxy = cmp.Or(config.HTTPProxy, all), cmp.Or(config.HTTPSProxy, all)
	return Network{
		Lookup: func(ctx context.Context, host string) ([]netip.Addr, error) {
			return net.DefaultResolver.LookupNetIP(ctx, "ip", host)
		},
		Dial:  new(net.Dialer).DialContext,
		Proxy: config.ProxyFunc(),
	}
}

// dial connects to an allowed address of e, with no second look-up.
func (g *Guard) dial(ctx context.Context, e endpoint) (net.Conn, error) {
	addrs, err := g.resolve(ctx, e)
	if err != nil {
		return nil, g.record(e, err)
	}
	conn, err := g.network.race(ctx, addrs, e.port)
	return conn, g.record(e, err)
}

// race returns the first connection to be made. It starts on the next address
// when one fails or is slow, so that broken IPv6 costs little.
func (n Network) race(ctx context.Context, addrs []netip.Addr, port string) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	won, lost, over := make(chan net.Conn), make(chan error, len(addrs)), make(chan struct{})
	defer close(over)
	try := func(addr netip.Addr) {
		conn, err := n.Dial(ctx, "tcp", net.JoinHostPort(addr.Unmap().String(), port))
		if err != nil {
			lost <- err
			return
		}
		select {
		case won <- conn:
		case <-over:
			conn.Close()
		}
	}
	var first error
	for started, failed := 0, 0; failed < len(addrs); {
		if started < len(addrs) {
			go try(addrs[started])
			started++
		}
		select {
		case conn := <-won:
			return conn, nil
		case err := <-lost:
			first, failed = cmp.Or(first, err), failed+1
		case <-time.After(headStart):
		}
	}
	return nil, first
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
