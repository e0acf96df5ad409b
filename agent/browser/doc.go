// Package browser is the [agent.Env] that drives Chromium.
//
// [Launch] starts a browser, which any number of runs may share.
// [Browser.Open] gives each a [Page] with cookies and storage of its own:
//
//	b, err := browser.Launch(ctx, browser.Options{})
//	…
//	defer b.Close()
//	page, err := b.Open(ctx, "https://example.com", browser.PageOptions{})
//	…
//	defer page.Close()
//	result, err := agent.Run(ctx, page, policy, task, agent.Options{Decider: decider})
//
// [Page.Observe] lists what a person could see and use, in every frame and
// shadow root. [Page.Act] sends real input, to its target or not at all, and
// waits for that input's own effects. Nothing that a Page returns holds a secret.
package browser
