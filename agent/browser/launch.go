package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"

	"github.com/chromedp/chromedp"
)

// Options say which browser to start, and how.
type Options struct {
	// Path is the browser's executable. The default is chromium, on PATH.
	Path string
}

// A Browser is a running Chromium. It is safe for concurrent use.
type Browser struct {
	*switchboard
	cmd     *exec.Cmd
	profile string
}

// Launch starts a browser. ctx bounds only the start.
func Launch(ctx context.Context, opts Options) (*Browser, error) {
	profile, err := os.MkdirTemp("", "turnout-profile-")
	if err != nil {
		return nil, err
	}
	args := []string{
		"--headless", "--remote-debugging-pipe", "--user-data-dir=" + profile, "--no-startup-window",
		"--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync",
		"--disable-background-timer-throttling", "--disable-renderer-backgrounding", "--disable-backgrounding-occluded-windows",
		"--disable-back-forward-cache", "--disable-smooth-scrolling",
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	theirIn, ourOut, err1 := os.Pipe()
	ourIn, theirOut, err2 := os.Pipe()
	if err := errors.Join(err1, err2); err != nil {
		return nil, err
	}
	b := &Browser{profile: profile, cmd: exec.CommandContext(context.WithoutCancel(ctx), cmp.Or(opts.Path, "chromium"), args...)}
	b.cmd.ExtraFiles = []*os.File{theirIn, theirOut}
	err = b.cmd.Start()
	theirIn.Close()
	theirOut.Close()
	if err == nil {
		b.switchboard, err = connect(ctx, chromedp.NewPipeConn(ourIn, ourOut))
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("starting the browser: %w", err), os.RemoveAll(profile))
	}
	return b, nil
}

// Close ends the browser and removes its profile.
func (b *Browser) Close() error {
	b.conn.transport.Close()
	_ = b.cmd.Wait()
	return os.RemoveAll(b.profile)
}
