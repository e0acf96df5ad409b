package browser

import (
	"cmp"
	"fmt"
	"net/url"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"

	"github.com/turnout/turnout/internal/netguard"
)

// A Cookie is sent to the start address's own host, and to no other.
type Cookie struct {
	Name, Value string
	// Domain, if set, must be that host. Path is / by default.
	Domain, Path string
	// Secure is by default true on https, and HTTPOnly always.
	Secure, HTTPOnly *bool
	// SameSite is Strict, Lax or None; by default Lax.
	SameSite string
}

var sameSites = map[string]network.CookieSameSite{"": "Lax", "lax": "Lax", "strict": "Strict", "none": "None"}

// on returns the cookie with its defaults, for the host of start.
func (c Cookie) on(start *url.URL) (savedCookie, error) {
	host := netguard.Host(start)
	if c.Domain != "" && netguard.Host(&url.URL{Host: strings.TrimPrefix(c.Domain, ".")}) != host {
		return savedCookie{}, fmt.Errorf("the cookie %q is for %s, but can only be given to %s; leave its domain out", c.Name, c.Domain, host)
	}
	sameSite, ok := sameSites[strings.ToLower(c.SameSite)]
	if !ok {
		return savedCookie{}, fmt.Errorf("the cookie %q has SameSite %q; use Strict, Lax or None", c.Name, c.SameSite)
	}
	mustBeSecure := sameSite == "None" || strings.HasPrefix(c.Name, "__Host-") || strings.HasPrefix(c.Name, "__Secure-")
	secure := *cmp.Or(c.Secure, new(mustBeSecure || start.Scheme == "https"))
	if mustBeSecure && !secure {
		return savedCookie{}, fmt.Errorf("the cookie %q must be secure, by its name or its SameSite, or browsers drop it", c.Name)
	}
	if strings.Contains(host, ":") {
		host = "[" + host + "]"
	}
	return savedCookie{
		Name: c.Name, Value: c.Value, Domain: host, Path: cmp.Or(c.Path, "/"),
		Secure: secure, HTTPOnly: *cmp.Or(c.HTTPOnly, new(true)), SameSite: sameSite,
	}, nil
}

func savedCookies(cookies []*network.Cookie) []savedCookie {
	saved := []savedCookie{}
	for _, c := range cookies {
		partition := cmp.Or(c.PartitionKey, &network.CookiePartitionKey{})
		saved = append(saved, savedCookie{
			Name: c.Name, Value: c.Value, Domain: c.Domain, Path: c.Path, Expires: c.Expires, HTTPOnly: c.HTTPOnly, Secure: c.Secure,
			SameSite: c.SameSite, Partition: partition.TopLevelSite, CrossSite: partition.HasCrossSiteAncestor,
		})
	}
	return saved
}

func (c savedCookie) param() *network.CookieParam {
	param := &network.CookieParam{
		Name: c.Name, Value: c.Value, Domain: c.Domain, Path: cmp.Or(c.Path, "/"), Expires: cdp.TimeSinceEpoch(max(c.Expires, 0)),
		HTTPOnly: c.HTTPOnly, Secure: c.Secure, SameSite: c.SameSite,
	}
	if c.Partition != "" {
		param.PartitionKey = &network.CookiePartitionKey{TopLevelSite: c.Partition, HasCrossSiteAncestor: c.CrossSite}
	}
	return param
}

// reaches reports whether the cookie is sent to origin's host.
func (c savedCookie) reaches(origin string) bool {
	u, err := url.Parse(origin)
	return err == nil && (u.Hostname() == strings.Trim(c.Domain, ".[]") || strings.HasPrefix(c.Domain, ".") && strings.HasSuffix(u.Hostname(), c.Domain))
}
