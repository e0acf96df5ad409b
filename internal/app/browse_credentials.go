package app

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"net/url"
	"os"
	"strings"
	"unicode"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/textfile"
)

// maxCredentialBytes is the most that a cookie can hold, and far more than a password does.
const maxCredentialBytes = 4096

// ParseSecret reads the secret that NAME=ENV_VAR or NAME=ENV_VAR@ORIGIN describes.
// Its errors quote nothing after the name, where someone may have put the secret itself.
func ParseSecret(spec, defaultOrigin string) (agent.Secret, error) {
	name, source, ok := strings.Cut(spec, "=")
	if !ok || name == "" {
		return agent.Secret{}, errors.New("write a secret as NAME=ENV_VAR, such as password=SHOP_PASSWORD")
	}
	variable, origin, _ := strings.Cut(source, "@")
	secret := agent.Secret{Name: name, Value: os.Getenv(variable), Origin: agent.Origin(cmp.Or(origin, defaultOrigin))}
	switch {
	case secret.Value == "":
		return secret, fmt.Errorf("the variable for the secret %q is not set; give the name of an environment variable, not the value", name)
	case agent.CheckURL(secret.Origin) != nil:
		return secret, fmt.Errorf("the secret %q needs the origin where it may be typed, as in %s=ENV_VAR@https://shop.example", name, name)
	}
	return secret, nil
}

// CheckPasswordOrigin refuses what is not one exact origin, or would carry a
// password over a network in the clear.
func CheckPasswordOrigin(origin string) error {
	u, err := url.Parse(origin)
	if err != nil || agent.CheckURL(origin) != nil || strings.Contains(u.Host, "*") || strings.Trim(u.Path, "/") != "" || u.RawQuery != "" || u.User != nil {
		return errors.New("a password needs the exact origin where it may be typed, such as https://shop.example; set JEV_BROWSER_PASSWORD_ORIGIN")
	}
	if u.Scheme == "http" && !IsLoopback(u.Hostname()) {
		return errors.New("a password's origin must use https, unless it is on this machine")
	}
	return nil
}

// IsLoopback reports whether a host's name or address can only mean this machine.
func IsLoopback(host string) bool {
	addr, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && addr.IsLoopback()
}

// ReadCredential reads a password or a cookie's value, less the line end that
// editors and echo add. Errors start with what, and never quote the value.
func ReadCredential(what string, r io.Reader) (string, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxCredentialBytes+1))
	if err != nil {
		return "", fmt.Errorf("%s: %w", what, err)
	}
	if len(data) > maxCredentialBytes {
		return "", fmt.Errorf("%s is longer than %d bytes; give the value alone", what, maxCredentialBytes)
	}
	if data, err = textfile.Decode(what, data); err != nil {
		return "", err
	}
	switch value := strings.TrimRight(string(data), "\r\n"); {
	case strings.TrimSpace(value) == "":
		return "", fmt.Errorf("%s is empty", what)
	case strings.ContainsFunc(value, unicode.IsControl):
		return "", fmt.Errorf("%s holds a line break or a control character; give the value alone", what)
	default:
		return value, nil
	}
}
