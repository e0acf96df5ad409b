package agent

import (
	"fmt"
	"net/url"
	"strings"
)

// CheckURL refuses an address that is not a web page's.
func CheckURL(address string) error {
	if u, err := url.Parse(address); err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" {
		return fmt.Errorf("%.80q is not a web address; write it like https://example.com/", address)
	}
	return nil
}

// Origin returns the scheme, host and port of an address, as a browser spells
// them, or the address itself if it has none.
func Origin(address string) string {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" {
		return address
	}
	usualPort := map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
	return u.Scheme + "://" + strings.TrimSuffix(strings.ToLower(u.Host), usualPort)
}
