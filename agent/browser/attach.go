package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp/remote"
)

func (b *Browser) attach(ctx context.Context, opts Options) error {
	if opts.ProfileDir != "" {
		return errors.New("an attached browser has its own profile; give its address or a profile folder, not both")
	}
	ctx, cancel := context.WithTimeout(ctx, replyLimit)
	defer cancel()
	transport, err := dialDebugger(ctx, opts.Attach)
	if err == nil {
		b.switchboard, err = connect(ctx, transport)
	}
	if err != nil {
		return fmt.Errorf("attaching to the browser: %w; start it with --remote-debugging-port=9222 and give http://127.0.0.1:9222", err)
	}
	b.atClose(transport.Close)
	return nil
}

// dialDebugger connects to a browser's WebSocket, given that or its HTTP address.
func dialDebugger(ctx context.Context, address string) (*remote.Conn, error) {
	if strings.HasPrefix(address, "ws") {
		return remote.DialContext(ctx, address)
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, strings.TrimSuffix(address, "/")+"/json/version", nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	var version struct {
		Socket string `json:"webSocketDebuggerUrl"`
	}
	if json.NewDecoder(response.Body).Decode(&version) != nil || version.Socket == "" {
		return nil, fmt.Errorf("what answers at %s is not a browser's debugger", request.URL.Host)
	}
	return remote.DialContext(ctx, version.Socket)
}

// borrowTab makes one of the user's tabs the page's own, as it stands, and returns its address.
func (p *Page) borrowTab(ctx context.Context) (string, error) {
	root := p.browser.conn.root
	all, err := call(ctx, root, target.GetTargets, target.GetTargetsParams{})
	if err != nil {
		return "", err
	}
	i := slices.IndexFunc(all.TargetInfos, func(t *target.Info) bool { return t.Type == "page" && strings.HasPrefix(t.URL, "http") })
	if i < 0 {
		return "", errors.New("the browser has no web page open; give an address")
	}
	info := all.TargetInfos[i]
	attached, err := call(ctx, root, target.AttachToTarget, target.AttachToTargetParams{TargetID: info.TargetID, Flatten: new(true)})
	if err != nil {
		return "", err
	}
	p.addTab(attached.SessionID, info, nil)
	_, err = call(ctx, p.current().session, page.GetFrameTree, cdp.Empty{})
	return info.URL, err
}
