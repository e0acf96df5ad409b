package app

import (
	"errors"
	"strings"
	"sync"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/qa"
	"github.com/turnout/turnout/examples"
	"github.com/turnout/turnout/internal/fault"
	"github.com/turnout/turnout/internal/shop"
	"github.com/turnout/turnout/internal/workspace"
)

// demoFiles are the names that the example suite may get, the first that is free.
var demoFiles = []string{"shop.qa.yaml", "demo-shop.qa.yaml"}

// demoSuite is the example. Its base URL is where the shop is served, if that port is free.
var demoSuite = sync.OnceValue(func() *qa.Suite {
	suite, err := qa.Parse(demoFiles[0], examples.ShopSuite)
	if err != nil {
		panic(err) // it is fixed when the program is built
	}
	return suite
})

// isDemo reports whether a suite is for the demo shop, on whatever port that is.
func isDemo(s *qa.Suite) bool {
	return s.BaseURL == demoSuite().BaseURL && strings.HasPrefix(s.Name, demoSuite().Name)
}

// A Demo is the demo shop, which is served from when it is first wanted. It has
// a port of its own, so its pages are no part of the studio.
type Demo struct {
	folder *workspace.Folder

	mu   sync.Mutex
	shop *shop.Server
}

// A DemoPlace says where the demo is.
type DemoPlace struct {
	URL string `json:"url"`
	// Suite is the file of the example suite, if the folder has it.
	Suite string `json:"suite,omitempty"`
}

// Open serves the shop and, if asked to, puts the example suite in the folder.
func (d *Demo) Open(addSuite bool) (place DemoPlace, err error) {
	if place.URL, err = d.serve(onAnyPort); err != nil {
		return place, err
	}
	for _, file := range demoFiles {
		switch suite, err := d.folder.Suite(file); {
		case err == nil && isDemo(suite):
			place.Suite = file
			return place, nil
		case addSuite && errors.Is(err, fault.ErrNotFound):
			place.Suite = file
			return place, d.folder.EditSuite(file, func(text []byte) ([]byte, error) {
				if text != nil {
					return text, nil // another request was first
				}
				return examples.ShopSuite, nil
			})
		}
	}
	if addSuite {
		err = fault.Conflict("%s are in the folder, and are not the example; rename one", strings.Join(demoFiles, " and "))
	}
	return place, err
}

// Where the shop may be served.
const onUsualPort, onAnyPort = false, true

// serve returns the shop's address, starting it on its usual port or else, if anywhere will do, on another.
func (d *Demo) serve(anywhere bool) (_ string, err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.shop == nil {
		d.shop, err = shop.Start(strings.TrimPrefix(demoSuite().BaseURL, "http://"), shop.Options{})
	}
	if err != nil && anywhere {
		d.shop, err = shop.Start("", shop.Options{})
	}
	if err != nil {
		return "", err
	}
	return d.shop.URL, nil
}

// serveIfMeant starts the shop for an address on its usual port, as a run from before a restart has.
func (d *Demo) serveIfMeant(address string) {
	if agent.Origin(address) == demoSuite().BaseURL {
		_, _ = d.serve(onUsualPort) // if the port is taken, the address means whatever is there
	}
}

// address returns where the shop is being served, or "".
func (d *Demo) address() string {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.shop == nil {
		return ""
	}
	return d.shop.URL
}

// Close stops the shop.
func (d *Demo) Close() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.shop == nil {
		return nil
	}
	return d.shop.Close()
}
