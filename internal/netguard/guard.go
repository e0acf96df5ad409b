// Package netguard decides which addresses a browser may reach, and enforces
// that as the browser's proxy, on the address that is really dialled.
//
// Link-local and metadata addresses are never reached. A private address, which
// includes this machine, is reached only if the user named it, or if a private
// site led there. A name that has once been public stays so, whatever DNS says later.
package netguard

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"
)

// ErrBlocked is in every refusal.
var ErrBlocked = errors.New("blocked")

// referralWait is how long a connection waits for [Guard.Refer], as a browser's
// word of who made a request races the request itself.
const referralWait = 500 * time.Millisecond

// A Guard holds what one browsing session may reach. It is safe for concurrent use.
type Guard struct {
	network Network

	mu sync.Mutex
	// trusted holds the endpoints that may be private, and inside those that were.
	trusted, inside map[endpoint]bool
	// outside holds the hosts that were public.
	outside  map[string]bool
	failures map[endpoint]error
	referred chan struct{} // closed and replaced when trusted grows
}

// New returns a guard that allows public addresses alone.
func New(network Network) *Guard {
	return &Guard{
		network: network, referred: make(chan struct{}),
		trusted: map[endpoint]bool{}, inside: map[endpoint]bool{}, outside: map[string]bool{}, failures: map[endpoint]error{},
	}
}

// Allow records that the user named address, which may therefore be private.
func (g *Guard) Allow(address string) error {
	u, err := parse(address)
	if err != nil {
		return err
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.trust(endpointOf(u))
	return nil
}

// Refer records that the page or redirect at from asked for to. A private site
// may lead to other private ones.
func (g *Guard) Refer(from, to string) {
	source, err1 := parse(from)
	target, err2 := parse(to)
	if err1 != nil || err2 != nil {
		return
	}
	origin := endpointOf(source)
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.inside[origin] && !g.outside[origin.host] {
		g.trust(endpointOf(target))
	}
}

func (g *Guard) trust(e endpoint) {
	if !g.trusted[e] {
		g.trusted[e] = true
		close(g.referred)
		g.referred = make(chan struct{})
	}
}

// Check returns an [ErrBlocked] if address may not be reached. It is for a
// browser that cannot be given a proxy, which will look the name up again.
func (g *Guard) Check(ctx context.Context, address string) error {
	u, err := parse(address)
	if err != nil {
		return err
	}
	return g.vet(ctx, endpointOf(u))
}

// Failure returns why the last attempt to reach address's host failed, or nil.
// A browser can only say that its proxy let it down.
func (g *Guard) Failure(address string) error {
	u, err := parse(address)
	if err != nil {
		return err
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.failures[endpointOf(u)]
}

// record keeps err, which may be nil, for [Guard.Failure] and returns it.
func (g *Guard) record(e endpoint, err error) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if err == nil {
		delete(g.failures, e)
	} else if !errors.Is(err, context.Canceled) {
		g.failures[e] = err
	}
	return err
}

// vet judges an endpoint that another will dial. That one may know names which
// we do not, and those count as public.
func (g *Guard) vet(ctx context.Context, e endpoint) error {
	_, err := g.resolve(ctx, e)
	if err != nil && !errors.Is(err, ErrBlocked) {
		g.leave(e.host)
		err = nil
	}
	return g.record(e, err)
}

// resolve returns the addresses of e that may be dialled.
func (g *Guard) resolve(ctx context.Context, e endpoint) ([]netip.Addr, error) {
	addrs, err := g.lookup(ctx, e.host)
	if err != nil {
		return nil, err
	}
	within := func(z zone) []netip.Addr {
		return slices.DeleteFunc(slices.Clone(addrs), func(addr netip.Addr) bool { return zoneOf(addr) != z })
	}
	if addrs := within(public); len(addrs) > 0 {
		g.leave(e.host)
		return addrs, nil
	}
	if addrs = within(private); len(addrs) == 0 {
		return nil, errForbidden(e.host)
	}
	return addrs, g.enter(ctx, e)
}

func errForbidden(host string) error {
	return fmt.Errorf("%w: %s is a link-local or cloud metadata address", ErrBlocked, host)
}

func (g *Guard) lookup(ctx context.Context, host string) ([]netip.Addr, error) {
	if addr, ok := literal(host); ok {
		return []netip.Addr{addr}, nil
	}
	switch name := strings.TrimSuffix(host, "."); {
	case name == "localhost", strings.HasSuffix(name, ".localhost"): // browsers ask no one about these
		return []netip.Addr{netip.AddrFrom4([4]byte{127, 0, 0, 1}), netip.IPv6Loopback()}, nil
	case name == "metadata.google.internal": // which the user's proxy may know, though we do not
		return nil, errForbidden(host)
	}
	return g.network.Lookup(ctx, host)
}

func (g *Guard) leave(host string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.outside[host] = true
}

// enter decides on a private endpoint.
func (g *Guard) enter(ctx context.Context, e endpoint) error {
	ctx, cancel := context.WithTimeout(ctx, referralWait)
	defer cancel()
	for {
		allowed, referral := g.admit(e)
		if allowed {
			return nil
		}
		if referral != nil {
			select {
			case <-referral:
				continue
			case <-ctx.Done():
			}
		}
		return fmt.Errorf("%w: %s is on this machine or a private network, where a public site may not lead; to go there, start there", ErrBlocked, e)
	}
}

// admit reports whether e may be private and, if a referral could change that, when to ask again.
func (g *Guard) admit(e endpoint) (allowed bool, referral <-chan struct{}) {
	g.mu.Lock()
	defer g.mu.Unlock()
	switch {
	case g.outside[e.host]:
		return false, nil
	case g.trusted[e], len(g.inside) > 0 && len(g.outside) == 0: // nothing public is there to have asked
		g.trusted[e], g.inside[e] = true, true
		return true, nil
	case len(g.inside) > 0:
		return false, g.referred
	}
	return false, nil
}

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
