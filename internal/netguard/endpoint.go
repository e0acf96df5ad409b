package netguard

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"strconv"
	"strings"

	"golang.org/x/net/idna"
)

// An endpoint is a host and a port, spelled as a browser would send them.
type endpoint struct{ host, port string }

func (e endpoint) String() string { return net.JoinHostPort(e.host, e.port) }

var defaultPorts = map[string]string{"http": "80", "ws": "80", "https": "443", "wss": "443"}

// parse returns the endpoint of a web address.
func parse(address string) (endpoint, error) {
	// A browser accepts paths that package url does not, and only the origin matters.
	origin := address
	if scheme, rest, ok := strings.Cut(address, "://"); ok {
		if end := strings.IndexAny(rest, `/\?#`); end >= 0 {
			origin = scheme + "://" + rest[:end]
		}
	}
	u, err := url.Parse(origin)
	if err != nil || defaultPorts[u.Scheme] == "" || u.Hostname() == "" {
		return endpoint{}, fmt.Errorf("%w: %.200q is not an http or https address", ErrBlocked, address)
	}
	return endpointOf(u), nil
}

func endpointOf(u *url.URL) endpoint {
	return endpoint{Host(u), cmp.Or(strings.TrimLeft(u.Port(), "0"), defaultPorts[u.Scheme])}
}

// Host returns u's host as a browser spells it: a name in lower-case ASCII, or
// an IP address in its usual form.
func Host(u *url.URL) string {
	host := strings.ToLower(u.Hostname())
	if ascii, err := idna.Lookup.ToASCII(host); err == nil {
		host = ascii
	}
	if addr, ok := literal(host); ok {
		return addr.String()
	}
	return host
}

// literal reads an IP address in any spelling that browsers accept, in which
// 127.1, 0x7f.0.0.01 and 2130706433 are all the same.
func literal(host string) (netip.Addr, bool) {
	if addr, err := netip.ParseAddr(host); err == nil {
		return addr, true
	}
	parts := strings.Split(strings.TrimSuffix(host, "."), ".")
	if len(parts) > net.IPv4len {
		return netip.Addr{}, false
	}
	var value uint32
	for i, part := range parts {
		bits := 8
		if i == len(parts)-1 {
			bits = 32 - 8*i // the last part fills what is left
		}
		n, err := strconv.ParseUint(part, 0, bits)
		if err != nil {
			return netip.Addr{}, false
		}
		value = value<<bits | uint32(n)
	}
	return netip.AddrFrom4([4]byte(binary.BigEndian.AppendUint32(nil, value))), true
}
