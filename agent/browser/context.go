package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/chromedp/cdproto/target"
)

// PageOptions set up a [Page].
type PageOptions struct {
	// Secrets are masked in all that the page returns.
	Secrets []string
	// DownloadDir receives downloads. If it is empty, they are refused.
	DownloadDir string
	// Width and Height are the viewport's, in CSS pixels. The default is 1280 by 800.
	Width, Height int
}

// Open loads url in a fresh context, which shares no cookies or storage with any other.
func (b *Browser) Open(ctx context.Context, url string, opts PageOptions) (*Page, error) {
	opts.Width, opts.Height = cmp.Or(opts.Width, 1280), cmp.Or(opts.Height, 800)
	created, err := call(ctx, b.conn.root, target.CreateBrowserContext, target.CreateBrowserContextParams{DisposeOnDetach: new(true)})
	if err != nil {
		return nil, fmt.Errorf("opening %s: %w", url, err)
	}
	p := newPage(b, created.BrowserContextID, opts)
	if err = p.openTab(ctx); err == nil {
		err = p.navigate(ctx, url)
	}
	if err != nil {
		return nil, p.secrets.Error(errors.Join(fmt.Errorf("opening %s: %w", url, err), p.Close()))
	}
	return p, nil
}

// Close closes the page's tabs, and forgets its cookies and storage.
func (p *Page) Close() error {
	p.release()
	_, err := call(context.Background(), p.browser.conn.root, target.DisposeBrowserContext, target.DisposeBrowserContextParams{BrowserContextID: p.contextID})
	return err
}
