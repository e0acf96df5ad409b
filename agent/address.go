package agent

import (
	"fmt"
	"net/url"
)

// CheckURL refuses an address that is not a web page's.
func CheckURL(address string) error {
	if u, err := url.Parse(address); err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" {
		return fmt.Errorf("%.80q is not a web address; write it like https://example.com/", address)
	}
	return nil
}
