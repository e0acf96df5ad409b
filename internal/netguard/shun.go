package netguard

import (
	"context"
	"fmt"
	"net"
	"net/netip"
	"slices"
)

// Shunning returns the network without one port of this machine, by whatever name
// or address it is asked for. Port 0 shuns nothing.
func (n Network) Shunning(port uint16) Network {
	dial := n.Dial
	n.Dial = func(ctx context.Context, network, address string) (net.Conn, error) {
		if to, err := netip.ParseAddrPort(address); err == nil && to.Port() == port && isOwn(to.Addr()) {
			return nil, fmt.Errorf("%w: %s is Turnout's own server, which its browser may not use", ErrBlocked, address)
		}
		return dial(ctx, network, address)
	}
	return n
}

// isOwn reports whether addr leads to this machine, or might.
func isOwn(addr netip.Addr) bool {
	addr = unwrap(addr.WithZone(""))
	own, err := net.InterfaceAddrs()
	return err != nil || addr.IsLoopback() || addr.IsUnspecified() || thisNetwork.Contains(addr) ||
		slices.ContainsFunc(own, func(a net.Addr) bool {
			prefix, err := netip.ParsePrefix(a.String())
			return err == nil && prefix.Addr() == addr
		})
}
