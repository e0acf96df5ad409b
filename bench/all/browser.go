//go:build linux

package main

import (
	"cmp"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/browser"
	"github.com/turnout/turnout/agent/qa"
	"github.com/turnout/turnout/agent/steps"
	"github.com/turnout/turnout/provider"
)

const suiteFile = "site.qa.yaml"

var browserFeatures = []feature{{
	name: "browse", usual: 2, units: "clicks",
	peers: []peer{{"three agents", "bench-browser", "the-browser-agent"}},
	library: withBrowser(func(t *trial, b *browser.Browser, p *provider.Provider) error {
		page, err := b.Open(t.ctx, t.page(), browser.PageOptions{})
		if err != nil {
			return err
		}
		defer page.Close()
		task := agent.Task{Goal: clicks(t.size), Checks: []agent.Check{agent.TextContains(opened(t.size))}}
		result, err := agent.Run(t.ctx, page, steps.New(), task, agent.Options{Decider: p})
		return cmp.Or(err, same("status", result.Status, agent.Done))
	}),
	cli: func(t *trial) error {
		return t.turnout("browse", clicks(t.size), t.page(), "--expect-text", opened(t.size)).has("success", true)
	},
	http: func(t *trial) error { return t.await("/api/browser/runs/", startBrowsing(t)).has("success", true) },
	mcp: func(t *trial) error {
		return t.tool("jev_navigate", object{"task": clicks(t.size), "start_url": t.page(), "expect_text": []string{opened(t.size)}}).has("success", true)
	},
}, {
	name: "observe", usual: 200, units: "buttons",
	library: func(t *trial) error {
		b, err := browser.Launch(t.ctx, browser.Options{})
		if err != nil {
			return err
		}
		defer b.Close()
		page, err := b.Open(t.ctx, t.page(), browser.PageOptions{})
		if err != nil {
			return err
		}
		defer page.Close()
		view, err := page.Observe(t.ctx)
		return cmp.Or(err, same("controls, the page among them", len(view.Controls), t.size+1))
	},
	cli: func(t *trial) error {
		return t.turnout("observe", t.page()).has(`controls.#(role=="button")#|#`, t.size)
	},
	mcp: func(t *trial) error {
		last := drawer(t.size - 1)
		seen := t.tool("browser_open", object{"session": "bench", "url": t.page(), "find": last})
		return cmp.Or(seen.err, same("offers "+last, strings.Contains(seen.text, last), true))
	},
}, {
	name: "qa", usual: 1, units: "case replayed", prepare: recordSuite,
	peers: []peer{{"Playwright", "bench-qa", "a-replayed-suite"}},
	library: withBrowser(func(t *trial, b *browser.Browser, p *provider.Provider) error {
		s, err := qa.Load(suiteFile)
		if err != nil {
			return err
		}
		report, err := qa.Run(t.ctx, b, s, qa.Options{Decider: p, Mode: qa.Strict})
		if err != nil {
			return err
		}
		return same("passed", report.Passed, t.size)
	}),
	cli: func(t *trial) error { return t.turnout("qa", suiteFile, "--strict").has("passed", t.size) },
	http: func(t *trial) error {
		return t.await("/api/suite-runs/", t.post("/api/suites/"+suiteFile+"/runs", object{"mode": qa.Strict})).has("passed", t.size)
	},
	mcp: func(t *trial) error {
		return t.tool("qa_run", object{"suite": suiteFile, "strict": true}).has("passed", t.size)
	},
	studio: func(t *trial) error {
		return t.visit("/suites/"+suiteFile, click("Run all"), see(fmt.Sprint(t.size, " passed")), see("Report"))
	},
}}

// servePage serves as many buttons as the path says. Each tells that it was clicked.
func servePage(w http.ResponseWriter, r *http.Request) {
	n, _ := strconv.Atoi(strings.TrimPrefix(r.URL.Path, "/"))
	fmt.Fprint(w, "<!doctype html><title>Drawers</title><p id=news></p>", lines(n, func(i int) string {
		return `<p><button onclick="news.innerText = innerText + ' is open'">` + drawer(i) + "</button>"
	}))
}

func (t *trial) page() string { return fmt.Sprint(t.address, "/", t.size) }

func drawer(i int) string { return fmt.Sprint("Drawer ", i+1) }
func opened(n int) string { return drawer(n-1) + " is open" }

func clicks(n int) string {
	return strings.Join(each(n, func(i int) string { return "click " + drawer(i) }), ", then ")
}

func startBrowsing(t *trial) reply {
	return t.post("/api/browser/runs", object{"url": t.page(), "task": clicks(t.size), "expect": object{"text": []string{opened(t.size)}}})
}

// recordSuite writes a suite whose cases take three clicks each, and has them recorded.
func recordSuite(t *trial) error {
	const steps = 3
	text := fmt.Sprintf("base_url: %s/%d\ncases:\n", t.site.URL, steps) + lines(t.size, func(i int) string {
		return fmt.Sprintf("  - {name: Case %d, task: %q, expect: {text: %s}}", i, clicks(steps), opened(steps))
	})
	return cmp.Or(t.write(suiteFile, text), t.turnout("qa", suiteFile).has("passed", t.size))
}

func withBrowser(do func(*trial, *browser.Browser, *provider.Provider) error) way {
	return withProvider(func(t *trial, p *provider.Provider) error {
		b, err := browser.Launch(t.ctx, browser.Options{})
		if err != nil {
			return err
		}
		defer b.Close()
		return do(t, b, p)
	})
}
