package browser

import (
	"bytes"
	"context"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
)

const (
	// castInterval is smooth enough to follow, and leaves the page its processor.
	castInterval = 100 * time.Millisecond
	// maskingRest is how many times as long as a masked picture took the page is then left alone.
	maskingRest = 4
)

// Screencast calls show with a JPEG of the current tab at once, and whenever its
// looks change, until ctx ends or the page closes. Pictures that show is too slow
// for are dropped. Secrets are painted over as in [Page.Screenshot].
//
// It may run beside the page's other methods, but not beside another Screencast.
func (p *Page) Screencast(ctx context.Context, show func(jpeg []byte)) {
	for ctx.Err() == nil && p.life.Err() == nil {
		p.cast(ctx, p.current(), show)
	}
}

// cast shows a tab for as long as it is the current one.
func (p *Page) cast(ctx context.Context, t *tab, show func([]byte)) {
	s, painted := t.session, make(chan []byte, 1)
	defer on(s, page.ScreencastFrame, func(e *page.EventScreencastFrame) {
		select {
		case <-painted: // it is out of date
		default:
		}
		painted <- e.Data
		// Chromium paints no more for us until it hears back.
		time.AfterFunc(castInterval, func() { post(s, page.ScreencastFrameAck, page.ScreencastFrameAckParams{SessionID: e.SessionID}) })
	})()
	post(s, page.StartScreencast, page.StartScreencastParams{Format: "jpeg", Quality: new(int64(screenshotQuality))})
	defer post(s, page.StopScreencast, cdp.Empty{})

	var latest []byte
	for owed, rest := true, time.Duration(0); p.current() == t; {
		select {
		case <-ctx.Done():
			return
		case <-p.life.Done():
			return
		case <-time.After(rest):
		}
		select {
		case frame := <-painted:
			owed, latest = owed || !bytes.Equal(frame, latest), frame
		default:
		}
		switch rest = castInterval; {
		case !owed:
		case latest != nil && p.secrets.Empty(): // a secret is known before it is typed
			show(latest)
			owed = false
		case p.dialogOpen(): // captures would only pile up behind it
		default: // nobody can say where a secret was in Chromium's frame, so it is only a sign of change
			start := time.Now()
			if picture, err := p.screenshot(ctx, s); err == nil {
				show(picture)
				owed = false
			}
			rest = max(rest, maskingRest*time.Since(start))
		}
	}
}
