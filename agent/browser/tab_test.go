package browser

import (
	"errors"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
)

func TestACrashIsAnError(t *testing.T) {
	b, err := Launch(t.Context(), Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer b.Close()
	p, err := b.Open(t.Context(), "about:blank", PageOptions{})
	if err != nil {
		t.Fatal(err)
	}
	_, _ = call(t.Context(), p.current().session, page.Crash, cdp.Empty{})
	if _, err := p.Observe(t.Context()); !errors.Is(err, errTabCrashed) {
		t.Errorf("got %v", err)
	}
}
