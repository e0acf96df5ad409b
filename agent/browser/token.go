package browser

import (
	"context"
	"net/url"
	"strings"

	"github.com/chromedp/cdproto/network"
	"github.com/tidwall/gjson"

	"github.com/turnout/turnout/internal/lazy"
)

// A value is masked only if it could sign someone in. Masking "en" or "dark"
// would blot those words out of every page.
const (
	shortestNamedToken  = 6  // under a name such as "session"
	shortestHiddenToken = 8  // in a cookie that scripts may not read
	shortestToken       = 16 // anywhere else
	longestToken        = 8 << 10
)

var (
	tokenName = lazy.Compile(`(?i)token|sess|auth(?:[^o]|oriz|$)|sid\b|secret|jwt|passw|[cx]srf|credential|(?:api|access|private).?key`)
	// harmless matches words, dates, times and addresses.
	harmless = lazy.Compile(`^(?:[A-Za-z]?[a-z]*(?:[-_/ ][A-Za-z]+)*|\d{4}-\d\d-\d\d[\dT:.+Z -]*|(?:https?:/)?/[^?#]*)$`)
)

// keepCookiesSecret masks the tokens that the browser already holds for address.
func (p *Page) keepCookiesSecret(ctx context.Context, address string) error {
	held, err := call(ctx, p.current().session, network.GetCookies, network.GetCookiesParams{URLs: []string{address}})
	p.secrets.Add(signInFile{Cookies: savedCookies(held.Cookies)}.tokens()...)
	return err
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

// tokens returns what in a stored value could sign someone in, if it is at least so long.
func tokens(name, value string, shortest int) (found []string) {
	if parsed := gjson.Parse(value); (parsed.Type == gjson.JSON || parsed.Type == gjson.String) && gjson.Valid(value) {
		if parsed.Type == gjson.String {
			return tokens(name, parsed.Str, shortest)
		}
		for key, inner := range parsed.ForEach {
			// A cache is full of IDs, so here a token must have its name or a JWT's start.
			if inner.Type == gjson.JSON || tokenName.MatchString(key.Str) || key.Str == "value" || strings.HasPrefix(inner.Str, "eyJ") {
				found = append(found, tokens(key.Str, inner.Raw, shortest)...)
			}
		}
		return found
	}
	named := len(value) >= shortestNamedToken && tokenName.MatchString(name)
	shaped := len(value) >= shortest && !strings.Contains(value, " ") && !harmless.MatchString(value)
	if (named || shaped) && len(value) <= longestToken {
		return []string{value}
	}
	return nil
}
