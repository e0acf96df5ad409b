package browser

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/chromedp/cdproto/network"

	"github.com/turnout/turnout/internal/jsonsize"
	"github.com/turnout/turnout/internal/textfile"
)

const signInVersion = 1

// A SignIn is a page's cookies and web storage, with which another page starts
// out signed in. It is as good as a password.
type SignIn struct{ file signInFile }

// A signInFile is Playwright's storageState, plus a version and session storage.
type signInFile struct {
	Version int           `json:"version"`
	Cookies []savedCookie `json:"cookies"`
	Origins []savedOrigin `json:"origins"`
}

type savedCookie struct {
	Name  string `json:"name"`
	Value string `json:"value"`
	// Domain starts with a dot if subdomains get the cookie too.
	Domain string `json:"domain"`
	Path   string `json:"path"`
	// Expires is in Unix seconds, and not positive if the cookie ends with the session.
	Expires  float64                `json:"expires"`
	HTTPOnly bool                   `json:"httpOnly"`
	Secure   bool                   `json:"secure"`
	SameSite network.CookieSameSite `json:"sameSite,omitempty"`
	// Partition is the top site under which alone the cookie is sent.
	Partition string `json:"partitionKey,omitempty"`
	CrossSite bool   `json:"_crHasCrossSiteAncestor,omitempty"`
}

type savedOrigin struct {
	Origin  string       `json:"origin"`
	Local   []storedItem `json:"localStorage"`
	Session []storedItem `json:"sessionStorage,omitempty"`
}

type storedItem struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// LoadSignIn reads a file that [SignIn.Save] or Playwright's storageState wrote.
func LoadSignIn(path string) (*SignIn, error) {
	data, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	var f signInFile
	// The decoder's own message could quote a token.
	if jsonsize.Unmarshal(data, &f) != nil || f.Cookies == nil && f.Origins == nil {
		return nil, fmt.Errorf(`%s: this is not a saved sign-in, which is a JSON object with "cookies" and "origins"`, path)
	}
	if f.Version > signInVersion {
		return nil, fmt.Errorf("%s: this sign-in has version %d; upgrade Turnout, or save it again", path, f.Version)
	}
	for _, c := range f.Cookies {
		if c.Domain == "" {
			return nil, fmt.Errorf("%s: the cookie %q has no domain", path, c.Name)
		}
	}
	for _, origin := range f.Origins {
		if !isWeb(origin.Origin) {
			return nil, fmt.Errorf("%s: the origin %q is not an http or https address", path, origin.Origin)
		}
	}
	return &SignIn{f}, nil
}

// Save writes the sign-in, whole or not at all, to a file that only its owner can read.
func (s *SignIn) Save(path string) error {
	f := s.file
	f.Version = signInVersion
	data, err := json.MarshalIndent(f, "", "  ")
	if err == nil {
		err = writePrivately(path, append(data, '\n'))
	}
	if err != nil {
		return fmt.Errorf("saving the sign-in to %s: %w", path, err)
	}
	return nil
}

func writePrivately(path string, data []byte) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return errors.New("it is not a plain file")
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), ".sign-in-") // with mode 0600, whatever the old file had
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(data)
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}
