package netguard

import (
	"net/netip"
	"slices"
)

// A zone is how far an address can be trusted to a page.
type zone int

const (
	public    zone = iota
	private        // this machine, or a network that the internet cannot reach
	forbidden      // link-local, a cloud's metadata service, or no one host at all
)

var (
	// metadata lists the clouds' credential services that are not link-local.
	metadata = []netip.Addr{
		netip.MustParseAddr("100.100.100.200"), // Alibaba
		netip.MustParseAddr("168.63.129.16"),   // Azure
		netip.MustParseAddr("192.0.0.192"),     // Oracle
		netip.MustParseAddr("fd00:ec2::254"),   // Amazon
		netip.MustParseAddr("fd20:ce::254"),    // Google
	}
	// thisNetwork reaches this machine.
	thisNetwork = netip.MustParsePrefix("0.0.0.0/8")
	// unrouted lists the private ranges that package netip does not know as such.
	unrouted = []netip.Prefix{
		thisNetwork,
		netip.MustParsePrefix("100.64.0.0/10"),  // carriers and overlay networks
		netip.MustParsePrefix("192.0.0.0/24"),   // protocol assignments
		netip.MustParsePrefix("198.18.0.0/15"),  // test networks
		netip.MustParsePrefix("240.0.0.0/4"),    // reserved, and used inside clouds
		netip.MustParsePrefix("64:ff9b:1::/48"), // local translation to IPv4
		netip.MustParsePrefix("fec0::/10"),      // site-local
	}
	// wrappers are the IPv6 ranges that carry an IPv4 address right after the prefix.
	wrappers = []netip.Prefix{
		netip.MustParsePrefix("::/96"),
		netip.MustParsePrefix("::ffff:0:0/96"),
		netip.MustParsePrefix("64:ff9b::/96"),
		netip.MustParsePrefix("2002::/16"),
	}
)

func zoneOf(addr netip.Addr) zone {
	addr = unwrap(addr.WithZone(""))
	switch {
	case addr.IsLinkLocalUnicast(), addr.IsMulticast(), slices.Contains(metadata, addr):
		return forbidden
	case addr.IsLoopback(), addr.IsPrivate(), slices.ContainsFunc(unrouted, func(p netip.Prefix) bool { return p.Contains(addr) }):
		return private
	}
	return public
}

// unwrap returns the IPv4 address that addr stands for, or else addr.
func unwrap(addr netip.Addr) netip.Addr {
	for _, wrapper := range wrappers {
		if wrapper.Contains(addr) {
			return netip.AddrFrom4([4]byte(addr.AsSlice()[wrapper.Bits()/8:]))
		}
	}
	return addr
}
