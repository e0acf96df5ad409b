package netguard

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strings"
)

// vet judges an endpoint that another will dial. That one may know names which
// we do not, and those count as public.
func (g *Guard) vet(ctx context.Context, e endpoint) error {
	_, err := g.resolve(ctx, e)
	if err != nil && !errors.Is(err, ErrBlocked) {
		g.markPublic(e.host)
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
		g.markPublic(e.host)
		return addrs, nil
	}
	if addrs = within(private); len(addrs) == 0 {
		return nil, errForbidden(e.host)
	}
	return addrs, g.permitPrivate(ctx, e)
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
