package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"

	"github.com/turnout/turnout/internal/netguard"
)

// closeLimit is how long a browser gets to write a kept profile to disk.
const closeLimit = 5 * time.Second

// Options say which browser to use. The zero value starts a hidden one with an empty profile.
type Options struct {
	// Path is the browser's executable. The default is TURNOUT_CHROME, or else
	// Chromium, Chrome or Edge in its usual place.
	Path string
	// Headed shows the browser's windows.
	Headed bool
	// Attach is the debugging address of a running browser to use instead, such as
	// http://127.0.0.1:9222. Its tabs and cookies are borrowed, and never closed.
	Attach string
	// ProfileDir keeps cookies and storage between runs. All pages then share them.
	ProfileDir string
	// ShunPort, if set, is a port of this machine that no page may reach, such as
	// the caller's own. It cannot be kept from an attached browser.
	ShunPort uint16

	network *netguard.Network // stands in for the real one in tests
}

// A Browser is a running Chromium. It is safe for concurrent use.
type Browser struct {
	*switchboard
	network  netguard.Network
	attached bool
	// shared guards a kept profile, which has one proxy for all its pages.
	shared *netguard.Guard

	closing  sync.Once
	cleanups []func() error
}

// Launch starts a browser, or attaches to one. ctx bounds only the start. A
// browser that it starts ends with this process, however that ends.
func Launch(ctx context.Context, opts Options) (*Browser, error) {
	b := &Browser{network: cmp.Or(opts.network, new(netguard.System())).Shunning(opts.ShunPort), attached: opts.Attach != ""}
	begin := b.start
	if b.attached {
		begin = b.attach
	}
	if err := begin(ctx, opts); err != nil {
		return nil, errors.Join(err, b.Close())
	}
	return b, nil
}

// Alive reports whether the browser can still open pages.
func (b *Browser) Alive() bool { return b.conn.root.life.Err() == nil }

// Close ends the browser and removes its temporary profile. An attached browser
// is only let go of.
func (b *Browser) Close() (err error) {
	b.closing.Do(func() {
		for _, cleanup := range slices.Backward(b.cleanups) {
			err = errors.Join(err, cleanup())
		}
		if b.switchboard != nil {
			b.conn.root.end(errBrowserGone)
		}
	})
	return err
}

func (b *Browser) atClose(cleanup func() error) { b.cleanups = append(b.cleanups, cleanup) }

func (b *Browser) start(ctx context.Context, opts Options) error {
	path, err := executable(cmp.Or(opts.Path, os.Getenv("TURNOUT_CHROME")))
	if err != nil {
		return err
	}
	if opts.Headed && runtime.GOOS == "linux" && os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") == "" {
		return errors.New("there is no display to show a browser on; set DISPLAY, or run it hidden")
	}
	profile, err := b.profileFlags(opts.ProfileDir)
	if err != nil {
		return fmt.Errorf("preparing the browser's profile: %w", err)
	}
	proc, err := startProcess(ctx, path, append(flags(opts.Headed), profile...))
	if err != nil {
		return fmt.Errorf("starting %s: %w", path, err)
	}
	b.atClose(proc.kill)
	if b.switchboard, err = connect(ctx, proc.transport); err != nil {
		return fmt.Errorf("starting %s: %w%s", path, err, proc.lastWords())
	}
	if opts.ProfileDir != "" {
		b.atClose(func() error {
			post(b.conn.root, cdpbrowser.Close, cdp.Empty{})
			proc.await(closeLimit)
			return nil
		})
	}
	return nil
}

// profileFlags sets up the profile in dir or, if dir is empty, a temporary one.
func (b *Browser) profileFlags(dir string) ([]string, error) {
	if dir == "" {
		var sweep sync.WaitGroup
		sweep.Go(removeAbandonedProfiles)
		b.atClose(func() error { sweep.Wait(); return nil })
		profile, err := newProfile()
		if err != nil {
			return nil, err
		}
		b.atClose(profile.remove)
		// Each page has a context with its own proxy. The browser itself needs no network.
		return []string{"--user-data-dir=" + profile.dir, "--proxy-server=http://nowhere.invalid", "--proxy-bypass-list=" + bypassNothing}, nil
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	b.shared = netguard.New(b.network)
	proxy, err := b.shared.Listen()
	if err != nil {
		return nil, err
	}
	b.atClose(proxy.Close)
	return []string{"--user-data-dir=" + dir, "--proxy-server=" + proxy.URL, "--proxy-bypass-list=" + bypassNothing}, os.MkdirAll(dir, 0o700)
}
