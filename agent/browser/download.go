package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	cdpbrowser "github.com/chromedp/cdproto/browser"

	"github.com/turnout/turnout/internal/lazy"
)

// maxNameLength keeps a file's name, in characters of up to four bytes, within what file systems allow.
const maxNameLength = 55

var (
	unsafeInName = lazy.Compile(`[\pC/\\:*?"<>|]+`)
	deviceName   = lazy.Compile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`)
)

// receiveDownloads has the page's downloads saved in its DownloadDir, or else refused.
func (p *Page) receiveDownloads(ctx context.Context) error {
	root := p.browser.conn.root
	params := cdpbrowser.SetDownloadBehaviorParams{Behavior: "deny", BrowserContextID: p.contextID, EventsEnabled: new(true)}
	if p.opts.DownloadDir != "" {
		dir, err := filepath.Abs(p.opts.DownloadDir)
		if err != nil {
			return err
		}
		params.Behavior, params.DownloadPath = "allowAndName", dir
	} else if p.contextID == "" {
		params.Behavior = "default" // the profile is a person's, and so are its downloads
	}

	names := map[string]string{} // of the downloads under way, by their IDs
	a := &p.activity
	stopBegin := on(root, cdpbrowser.DownloadWillBegin, func(e *cdpbrowser.EventDownloadWillBegin) {
		p.update(func() {
			if !slices.ContainsFunc(p.tabs, func(t *tab) bool { return t.mainID() == e.FrameID || t.frames[e.FrameID] != nil }) {
				return
			}
			names[e.GUID] = safeName(p.secrets.Scrub(e.SuggestedFilename))
			a.downloads++
			delete(a.awaited, awaitedDownload)
			delete(a.awaited, string(e.FrameID))
			a.await(e.GUID, downloadLimit, errand{session: root, overdue: names[e.GUID] + " is still downloading"})
		})
	})
	stopProgress := on(root, cdpbrowser.DownloadProgress, func(e *cdpbrowser.EventDownloadProgress) {
		name, ours := names[e.GUID]
		if !ours || e.State == "inProgress" {
			return
		}
		delete(names, e.GUID)
		path, err := "", errors.New("it was cut off")
		switch {
		case params.DownloadPath == "":
			err = errors.New("no folder for downloads was given")
		case e.State == "completed":
			path, err = keepDownload(params.DownloadPath, e.GUID, name)
		}
		p.update(func() {
			if delete(a.awaited, e.GUID); err != nil {
				a.problem = fmt.Sprintf("%s was not downloaded: %v", name, err)
				return
			}
			a.changed, a.files = true, append(a.files, path)
		})
	})
	context.AfterFunc(p.life, func() { stopBegin(); stopProgress() })
	_, err := call(ctx, root, cdpbrowser.SetDownloadBehavior, params)
	return err
}

// expectDownload waits for a download that a document has asked for, unless it has begun.
func (p *Page) expectDownload() {
	p.update(func() {
		if a := &p.activity; a.downloads == 0 {
			a.await(awaitedDownload, sendLimit, errand{session: p.browser.conn.root})
		}
	})
}

// safeName returns a name that is a plain, visible file on every system.
func safeName(suggested string) string {
	name := strings.Trim(unsafeInName.ReplaceAllString(suggested, "_"), ". ")
	if runes := []rune(name); len(runes) > maxNameLength {
		name = string(runes[:maxNameLength/2]) + string(runes[len(runes)-maxNameLength/2:])
	}
	if deviceName.MatchString(name) {
		name = "_" + name
	}
	return cmp.Or(name, "download")
}

// keepDownload gives a finished download its name, numbered if that is taken.
func keepDownload(dir, id, name string) (string, error) {
	ext := filepath.Ext(name)
	for path, n := filepath.Join(dir, name), 2; ; n++ {
		claim, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
		if err == nil {
			return path, errors.Join(claim.Close(), os.Rename(filepath.Join(dir, id), path))
		}
		if !errors.Is(err, fs.ErrExist) {
			return "", err
		}
		path = filepath.Join(dir, fmt.Sprintf("%s (%d)%s", strings.TrimSuffix(name, ext), n, ext))
	}
}
