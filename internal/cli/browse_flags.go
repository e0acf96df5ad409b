package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/tidwall/gjson"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/browser"
	"github.com/turnout/turnout/internal/app"
	"github.com/turnout/turnout/internal/jevenv"
)

// chromiumFlags are the flags of every command that uses a browser.
type chromiumFlags struct{ browser.Options }

func (f *chromiumFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.Path, "browser", "", "the `PATH` of Chromium or Chrome, if it is not in a usual place (default $TURNOUT_CHROME)")
	flags.BoolVar(&f.Headed, "headed", false, "show the browser's window")
	flags.StringVar(&f.Attach, "attach", "", "use the running browser whose debugging port is at `URL`")
	flags.StringVar(&f.ProfileDir, "profile", "", "keep the browser's profile in `DIR`, and so its sign-ins")
}

// with calls use while the browser starts, and then closes it.
func (f *chromiumFlags) with(cmd *cobra.Command, use func(*app.Chromium) error) error {
	chromium, err := app.StartChromium(cmd.Context(), f.Options)
	if err != nil {
		return err
	}
	defer chromium.Close()
	return use(chromium)
}

// detect settles the provider as jev-browser would.
func (f *providerFlags) detect() (err error) {
	f.Config, err = f.Detected()
	return err
}

func parsePermission(text string) (agent.Permission, error) {
	if p := agent.Permission(text); p == agent.Refuse || p == agent.Ask || p == agent.Allow {
		return p, nil
	}
	return "", fmt.Errorf("--irreversible is %q; use refuse, ask or allow", text)
}

// givenFlags are what a task is given to work with. They are read only after
// parsing, because a flag's error would quote its value.
type givenFlags struct {
	facts, secrets, files, cookieFiles []string
	factsJSON, signIn, downloadDir     string
	passwordFile, passwordOrigin       string
}

func (f *givenFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&f.facts, "fact", nil, "a `NAME=VALUE` that may be typed; repeatable")
	flags.StringVar(&f.factsJSON, "facts", "", "facts as a `JSON` object")
	flags.StringArrayVar(&f.secrets, "secret", nil, "a `NAME=ENV_VAR` that code types on URL's origin, or on @ORIGIN, and no model sees; repeatable")
	flags.StringVar(&f.passwordFile, "password-file", "", "read the secret called password from `FILE`, or from standard input if it is -")
	flags.StringVar(&f.passwordOrigin, "password-origin", "", "the only `ORIGIN` where that password is typed (default URL's)")
	flags.StringArrayVar(&f.files, "file", nil, "a `FILE` that may be uploaded; repeatable")
	flags.StringVar(&f.downloadDir, "download-dir", "", "keep downloads in `DIR`; without it they are refused")
	f.registerSignIn(cmd)
}

func (f *givenFlags) registerSignIn(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.signIn, "sign-in", "", "start with the sign-in that `FILE` holds; Playwright's storageState works too")
	cmd.Flags().StringArrayVar(&f.cookieFiles, "cookie-file", nil, "start with the cookie `NAME=@FILE`; repeatable")
}

func (f *givenFlags) resolve(cmd *cobra.Command, goal, address string) (task agent.Task, visit app.Visit, err error) {
	if err := agent.CheckURL(address); err != nil {
		return task, visit, err
	}
	task.Goal, visit.URL, visit.DownloadDir = goal, address, f.downloadDir
	var errs [5]error
	task.Facts, errs[0] = f.readFacts()
	task.Secrets, errs[1] = f.readSecrets(cmd, address)
	task.Files, errs[2] = f.findFiles()
	visit.Cookies, errs[3] = f.readCookies()
	visit.SignIn, errs[4] = f.readSignIn(address)
	visit.Secrets = task.Secrets
	return task, visit, errors.Join(errs[:]...)
}

func (f *givenFlags) readFacts() (facts []agent.Fact, _ error) {
	object := gjson.Parse(cmp.Or(f.factsJSON, "{}"))
	if !gjson.Valid(object.Raw) || !object.IsObject() {
		return nil, errors.New(`--facts must be a JSON object, such as {"city":"Oslo"}`)
	}
	for name, value := range object.ForEach {
		if value.Type == gjson.JSON || value.Type == gjson.Null {
			return nil, fmt.Errorf("in --facts, %q must be text or a number", name.Str)
		}
		if value.Type == gjson.Number {
			value.Str = value.Raw // 1.50 is typed as it was written
		}
		facts = append(facts, agent.Fact{Name: name.Str, Value: cmp.Or(value.Str, value.String())})
	}
	for _, fact := range f.facts {
		name, value, ok := strings.Cut(fact, "=")
		if !ok {
			return nil, errors.New("write --fact as NAME=VALUE, such as city=Oslo")
		}
		facts = append(facts, agent.Fact{Name: name, Value: value})
	}
	return facts, nil
}

func (f *givenFlags) readSecrets(cmd *cobra.Command, address string) ([]agent.Secret, error) {
	secrets, err := parseSecrets(f.secrets, address)
	if err != nil || f.passwordFile == "" {
		return secrets, err
	}
	var jev jevenv.Env
	password := agent.Secret{Name: "password", Origin: cmp.Or(f.passwordOrigin, jev.Get("BROWSER_PASSWORD_ORIGIN"), agent.Origin(address))}
	if err := cmp.Or(jev.Err(), app.CheckPasswordOrigin(password.Origin)); err != nil {
		return nil, err
	}
	if f.passwordFile == "-" {
		password.Value, err = app.ReadCredential("the password on standard input", cmd.InOrStdin())
	} else {
		password.Value, err = readCredential("--password-file", f.passwordFile)
	}
	return append(secrets, password), err
}

func parseSecrets(specs []string, defaultOrigin string) (secrets []agent.Secret, _ error) {
	for _, spec := range specs {
		secret, err := app.ParseSecret(spec, defaultOrigin)
		if err != nil {
			return nil, err
		}
		secrets = append(secrets, secret)
	}
	return secrets, nil
}

// readCredential does not quote the path, which may be the secret itself by mistake.
func readCredential(what, path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", fmt.Errorf("%s: %w", what, errors.Unwrap(err))
	}
	defer file.Close()
	return app.ReadCredential(what, file)
}

func (f *givenFlags) findFiles() (paths []string, _ error) {
	for _, file := range f.files {
		if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() {
			return nil, fmt.Errorf("--file %s: there is no such file", file)
		}
		path, err := filepath.Abs(file)
		if err != nil {
			return nil, err
		}
		paths = append(paths, path)
	}
	return paths, nil
}

func (f *givenFlags) readCookies() (cookies []browser.Cookie, _ error) {
	for _, spec := range f.cookieFiles {
		name, path, ok := strings.Cut(spec, "=@")
		if !ok || name == "" {
			return nil, errors.New("write --cookie-file as NAME=@FILE; a cookie's value never goes on the command line")
		}
		value, err := readCredential("the file of the cookie "+name, path)
		if err != nil {
			return nil, err
		}
		cookies = append(cookies, browser.Cookie{Name: name, Value: value})
	}
	return cookies, nil
}

func (f *givenFlags) readSignIn(address string) (*browser.SignIn, error) {
	if f.signIn != "" {
		return browser.LoadSignIn(f.signIn)
	}
	return jevOnlyStorage(address)
}
