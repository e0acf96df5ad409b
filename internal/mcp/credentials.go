package mcp

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/browser"
	"github.com/turnout/turnout/internal/app"
	"github.com/turnout/turnout/internal/jevenv"
	"github.com/turnout/turnout/internal/lazy"
)

// credentialArgs say where secrets are, and never hold one.
type credentialArgs struct {
	PasswordFile string       `json:"password_file,omitempty" jsonschema:"A 0600 file in the handoff folder, deleted once read. Typed as the secret called password."`
	PasswordEnv  string       `json:"password_env,omitempty" jsonschema:"Or the name of a JEV_PASSWORD_* variable of the server's."`
	CookieFile   []fileCookie `json:"cookie_file,omitempty" jsonschema:"Cookies to start with, each from a handoff file."`
	CookieEnv    []envCookie  `json:"cookie_env,omitempty" jsonschema:"Or each from a JEV_COOKIE_* variable."`
	Secrets      []string     `json:"secrets,omitempty" jsonschema:"Names of secrets that the server was started with, to be typed by code."`
}

type fileCookie struct {
	cookieArgs
	File string `json:"file"`
}

type envCookie struct {
	cookieArgs
	Env string `json:"env"`
}

type cookieArgs struct {
	Name     string `json:"name"`
	Domain   string `json:"domain,omitempty"`
	Path     string `json:"path,omitempty"`
	Secure   *bool  `json:"secure,omitempty"`
	HTTPOnly *bool  `json:"httpOnly,omitempty"`
	SameSite string `json:"sameSite,omitempty"`
}

func (credentialArgs) refine(schema *jsonschema.Schema) {
	for _, name := range []string{"cookie_file", "cookie_env"} {
		list := schema.Properties[name]
		list.MinItems, list.Items.AdditionalProperties = new(1), nil
		list.Items.Properties["name"].MinLength = new(1)
		oneOf(list.Items.Properties["sameSite"], "Lax", "Strict", "None")
	}
}

// visit gathers a call's credentials. Its errors quote no argument, where a
// caller may have put the secret itself.
func (s *Server) visit(address string, in credentialArgs) (app.Visit, error) {
	visit := app.Visit{URL: address, DownloadDir: s.DownloadDir}
	if err := agent.CheckURL(address); err != nil {
		return visit, err
	}
	var known []string
	for _, secret := range s.Secrets {
		if known = append(known, secret.Name); slices.Contains(in.Secrets, secret.Name) {
			visit.Secrets = append(visit.Secrets, secret)
		}
	}
	if slices.ContainsFunc(in.Secrets, func(name string) bool { return !slices.Contains(known, name) }) {
		return visit, fmt.Errorf("secrets may name only those that the server was given by --secret: %s", cmp.Or(strings.Join(known, ", "), "none"))
	}
	var err error
	if in.PasswordFile+in.PasswordEnv != "" {
		password := agent.Secret{Name: "password", Origin: s.handoff.passwordOrigin}
		if password.Value, err = s.password(in); err != nil {
			return visit, err
		}
		visit.Secrets = append(visit.Secrets, password)
	}
	visit.Cookies, err = s.cookies(in)
	return visit, err
}

func (s *Server) password(in credentialArgs) (string, error) {
	if in.PasswordFile != "" && in.PasswordEnv != "" {
		return "", errors.New("give password_file or password_env, not both")
	}
	if err := app.CheckPasswordOrigin(s.handoff.passwordOrigin); err != nil {
		return "", err
	}
	if in.PasswordFile != "" {
		return s.handoff.take("password_file", in.PasswordFile)
	}
	return optedIn("password_env", "PASSWORD", in.PasswordEnv)
}

func (s *Server) cookies(in credentialArgs) (cookies []browser.Cookie, _ error) {
	if len(in.CookieFile) > 0 && len(in.CookieEnv) > 0 {
		return nil, errors.New("give cookie_file or cookie_env, not both")
	}
	var errs []error // every file is taken, so that a mistake leaves no secret behind
	keep := func(c cookieArgs, value string, err error) {
		if slices.ContainsFunc(cookies, func(other browser.Cookie) bool { return other.Name == c.Name }) {
			errs = append(errs, errors.New("two cookies have the same name"))
		}
		errs, cookies = append(errs, err), append(cookies, c.cookie(value))
	}
	for _, c := range in.CookieFile {
		value, err := s.handoff.take("cookie_file", c.File)
		keep(c.cookieArgs, value, err)
	}
	for _, c := range in.CookieEnv {
		value, err := optedIn("cookie_env", "COOKIE", c.Env)
		keep(c.cookieArgs, value, err)
	}
	return cookies, errors.Join(errs...)
}

func (c cookieArgs) cookie(value string) browser.Cookie {
	return browser.Cookie{Name: c.Name, Value: value, Domain: c.Domain, Path: c.Path, Secure: c.Secure, HTTPOnly: c.HTTPOnly, SameSite: c.SameSite}
}

// offeredVariable finds a name without its family, and its kind.
var offeredVariable = lazy.Compile(`^(?:JEV|DISCERN)_((PASSWORD|COOKIE)_\w{1,240})$`)

// optedIn reads a variable whose name puts it in a caller's reach. Any other is never looked up.
func optedIn(argument, kind, name string) (string, error) {
	match := offeredVariable.FindStringSubmatch(name)
	if match == nil || match[2] != kind {
		return "", fmt.Errorf("%s must name a variable that starts with JEV_%s_ or DISCERN_%[2]s_", argument, kind)
	}
	var jev jevenv.Env
	value := jev.Exact(match[1])
	if err := jev.Err(); err != nil {
		return "", err
	}
	return app.ReadCredential("the server's variable "+name, strings.NewReader(value))
}
