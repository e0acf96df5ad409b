package netguard

import (
	"cmp"
	"context"
	"net"
	"net/netip"
	"net/url"
	"os"
	"time"

	"golang.org/x/net/http/httpproxy"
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
