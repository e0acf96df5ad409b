package browser

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"sync"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/tidwall/gjson"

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

// keepCookiesSecret masks the tokens that the browser already holds for address.
func (p *Page) keepCookiesSecret(ctx context.Context, address string) error {
	held, err := call(ctx, p.current().session, network.GetCookies, network.GetCookiesParams{URLs: []string{address}})
	p.secrets.Add(signInFile{Cookies: savedCookies(held.Cookies)}.tokens()...)
	return err
}

// A value is masked only if it could sign someone in. Masking "en" or "dark"
// would blot those words out of every page.
const (
	shortestNamedToken  = 6  // under a name such as "session"
	shortestHiddenToken = 8  // in a cookie that scripts may not read
	shortestToken       = 16 // anywhere else
	longestToken        = 8 << 10
)

var (
	tokenName = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)token|sess|auth(?:[^o]|oriz|$)|sid\b|secret|jwt|passw|[cx]srf|credential|(?:api|access|private).?key`)
	})
	// harmless matches words, dates, times and addresses.
	harmless = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:[A-Za-z]?[a-z]*(?:[-_/ ][A-Za-z]+)*|\d{4}-\d\d-\d\d[\dT:.+Z -]*|(?:https?:/)?/[^?#]*)$`)
	})
)

// tokens returns what in a stored value could sign someone in, if it is at least so long.
func tokens(name, value string, shortest int) (found []string) {
	if parsed := gjson.Parse(value); (parsed.Type == gjson.JSON || parsed.Type == gjson.String) && gjson.Valid(value) {
		if parsed.Type == gjson.String {
			return tokens(name, parsed.Str, shortest)
		}
		for key, inner := range parsed.ForEach {
			// A cache is full of IDs, so here a token must have its name or a JWT's start.
			if inner.Type == gjson.JSON || tokenName().MatchString(key.Str) || key.Str == "value" || strings.HasPrefix(inner.Str, "eyJ") {
				found = append(found, tokens(key.Str, inner.Raw, shortest)...)
			}
		}
		return found
	}
	named := len(value) >= shortestNamedToken && tokenName().MatchString(name)
	shaped := len(value) >= shortest && !strings.Contains(value, " ") && !harmless().MatchString(value)
	if (named || shaped) && len(value) <= longestToken {
		return []string{value}
	}
	return nil
}

func (f signInFile) tokens() (found []string) {
	for _, c := range f.Cookies {
		shortest := shortestToken
		if c.HTTPOnly {
			shortest = shortestHiddenToken
		}
		found = append(found, tokens(c.Name, c.Value, shortest)...)
		if decoded, err := url.PathUnescape(c.Value); err == nil && decoded != c.Value {
			found = append(found, tokens(c.Name, decoded, shortest)...)
		}
	}
	for _, origin := range f.Origins {
		for _, items := range [][]storedItem{origin.Local, origin.Session} {
			for _, item := range items {
				found = append(found, tokens(item.Name, item.Value, shortestToken)...)
			}
		}
	}
	return found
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
