package qa_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"

	"github.com/turnout/turnout/agent/browser"
	"github.com/turnout/turnout/agent/qa"
	"github.com/turnout/turnout/provider"
)

func ExampleRun() {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<!doctype html><button onclick="this.after('Saved')">Save</button>`)
	}))
	defer site.Close()

	ctx := context.Background()
	chromium, err := browser.Launch(ctx, browser.Options{})
	if err != nil {
		panic(err)
	}
	defer chromium.Close()
	decider, err := provider.Open(ctx, provider.Config{Provider: "local"})
	if err != nil {
		panic(err)
	}
	defer decider.Close()

	suite := &qa.Suite{BaseURL: site.URL, Cases: []qa.Case{{
		Name:   "Saving",
		Script: qa.Script{Task: "Click Save", Expect: qa.Checks{Text: []string{"Saved"}}},
	}}}
	report, err := qa.Run(ctx, chromium, suite, qa.Options{Decider: decider})
	if err != nil {
		panic(err)
	}
	fmt.Println(report.Passed, "of", report.Total, "passed")
	// Output: 1 of 1 passed
}
