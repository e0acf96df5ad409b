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
	e, err := parse(address)
	if err != nil {
		return err
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.trust(e)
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
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.inside[source] && !g.outside[source.host] {
		g.trust(target)
	}
}

// trust lets e be private, and wakes the connections that wait for that. The lock is held.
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
	e, err := parse(address)
	if err != nil {
		return err
	}
	return g.vet(ctx, e)
}

// Failure returns why the last attempt to reach address's host failed, or nil.
// A browser can only say that its proxy let it down.
func (g *Guard) Failure(address string) error {
	e, err := parse(address)
	if err != nil {
		return err
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.failures[e]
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

// markPublic notes that host has been public, and so may never be private.
func (g *Guard) markPublic(host string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.outside[host] = true
}

// permitPrivate returns an [ErrBlocked] unless e may be private.
func (g *Guard) permitPrivate(ctx context.Context, e endpoint) error {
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
