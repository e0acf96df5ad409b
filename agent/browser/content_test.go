package browser_test

import (
	"bytes"
	"image/jpeg"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/turnout/turnout/agent/browser"
	"github.com/turnout/turnout/internal/browsertest"
)

func awaitText(t *testing.T, page *browser.Page, want string) {
	t.Helper()
	for deadline := time.Now().Add(15 * time.Second); ; time.Sleep(20 * time.Millisecond) {
		text, err := page.Content(t.Context(), browser.Markdown)
		if strings.Contains(text, want) {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("no %q in %q (%v)", want, text, err)
		}
	}
}

// openSecretive opens a scrolled page that shows a secret, and nothing else, in red.
func openSecretive(t *testing.T, secrets ...string) *browser.Page {
	const style = `<style>.s { color: red; font: bold 24px sans-serif }</style>`
	far := browsertest.Serve(t, map[string]string{"/": style + `<p>Far words<p class=s>hunter*2000`})
	page := browsertest.Open(t, browsertest.Serve(t, map[string]string{
		"/near": style + `<p>Near words<p><input class=s value="hunter*2000">`,
		"/": style + `<div style="height: 900px"></div><h1>Account</h1><a href=/next>Next</a><p hidden>Unseen</p><input type=password value=swordfish>
			<p class=s><b>hunt</b>er*2000<p class=s style="text-transform: uppercase">hunter*2000</p>
			<select class=s><option>hunter*2000</select><textarea class=s>hunter*2000</textarea>
			<div><template shadowrootmode=closed>` + style + `<p>Shadow words<p class=s>hunter*2000</template></div>
			<iframe src=/near style="border: 20px solid; padding: 9px"></iframe><iframe src="` + strings.Replace(far, "127.0.0.1", "localhost", 1) + `"></iframe>
			<script>onload = () => { document.body.append("Loaded"); scrollTo(0, 9999) }; console.error("bad", "hunter*2000"); null.x</script>`,
	}), browser.PageOptions{Secrets: secrets})
	awaitText(t, page, "Loaded")
	return page
}

func TestContentHoldsEveryFrameAndNoSecret(t *testing.T) {
	page := openSecretive(t, "hunter*2000")
	for format, own := range map[browser.Format]string{browser.Markdown: "[Next](http://", browser.HTML: "<h1>Account</h1>", browser.Aria: `heading "Account" [level=1]`} {
		content, err := page.Content(t.Context(), format)
		for _, want := range []string{own, "Near words", "Far words", "Shadow words"} {
			if !strings.Contains(content, want) {
				t.Errorf("%s lacks %q: %s (%v)", format, want, content, err)
			}
		}
		if strings.Contains(content, "hunter") || strings.Contains(content, "swordfish") || strings.Contains(content, "Unseen") != (format == browser.HTML) {
			t.Errorf("%s shows too much: %s", format, content)
		}
	}
	events, _ := page.Console()
	if len(events) != 2 || events[0].Text != "bad [secret]" || events[1].Type != browser.PageError {
		t.Errorf("the console holds %+v", events)
	}
}

func TestAScreenshotShowsNoSecret(t *testing.T) {
	red := func(page *browser.Page) (pixels int) {
		shot, err := page.Screenshot(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		picture, err := jpeg.Decode(bytes.NewReader(shot))
		if err != nil {
			t.Fatal(err)
		}
		for y := range picture.Bounds().Dy() {
			for x := range picture.Bounds().Dx() {
				if r, g, _, _ := picture.At(x, y).RGBA(); r > g+0x9000 {
					pixels++
				}
			}
		}
		return pixels
	}
	if plain, masked := red(openSecretive(t, "another")), red(openSecretive(t, "hunter*2000")); plain < 3000 || masked > 0 {
		t.Errorf("%d red pixels as it is, and %d masked", plain, masked)
	}
}

func TestASignInCarriesOverAndItsTokensAreMasked(t *testing.T) {
	site := browsertest.Serve(t, map[string]string{
		"/in": `<script>document.cookie = "sid=a1b2c3d4e5"; localStorage.token = "f6g7h8i9"; sessionStorage.step = "two"</script>`,
		"/":   `<body><script>document.body.append([document.cookie, localStorage.token, sessionStorage.step].join(" "))</script>`,
	})
	signIn, err := browsertest.Open(t, site+"/in", browser.PageOptions{}).SignIn(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "sign-in.json")
	if err := signIn.Save(path); err != nil {
		t.Fatal(err)
	}
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the file is %v, %v", info, err)
	}
	if signIn, err = browser.LoadSignIn(path); err != nil {
		t.Fatal(err)
	}
	page := browsertest.Open(t, site, browser.PageOptions{SignIn: signIn, Cookies: []browser.Cookie{{Name: "lang", Value: "en", HTTPOnly: new(false)}}})
	if text, err := page.Content(t.Context(), browser.Text); strings.TrimSpace(text) != "sid=[secret]; lang=en [secret] two" {
		t.Errorf("got %q, %v", text, err)
	}
}

func TestAWallIsReportedUnlessItClears(t *testing.T) {
	site := browsertest.Serve(t, map[string]string{
		"/block":     `<title>Attention Required! | Cloudflare</title><h1>Sorry, you have been blocked</h1>`,
		"/challenge": `<title>Just a moment...</title><p>Verifying you are human.<script>setTimeout(() => location = "/article", 300)</script>`,
		"/article":   `<title>On Cloudflare</title><p>It says "Just a moment", "Verify you are human" or "Sorry, you have been blocked", with a Ray ID.`,
	})
	for path, want := range map[string]bool{"/block": true, "/challenge": false, "/article": false} {
		if view, err := browsertest.Open(t, site+path, browser.PageOptions{}).Observe(t.Context()); err != nil || (view.Wall != nil) != want {
			t.Errorf("%s: %+v, %v", path, view.Wall, err)
		}
	}
}
