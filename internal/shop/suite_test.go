package shop

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/turnout/turnout/agent/qa"
	"github.com/turnout/turnout/examples"
	"github.com/turnout/turnout/internal/browsertest"
	"github.com/turnout/turnout/provider/local"
)

var whole = flag.Bool("whole", false, "run the whole suite on each variant, and not only the cases that meet its change")

const (
	// leastForgiven is how many of the harmless changes must pass.
	leastForgiven = 18
	// atOnce is more variants than there may be cores, as a failing check mostly waits.
	atOnce = 7
)

func TestMain(m *testing.M) { browsertest.Main(m) }

// meets has, for each variant, a pattern for the names of cases that meet its
// change. It only saves time: under -whole every case runs.
var meets = map[string]string{
	"dead-button": "adds up", "wrong-total": "adds up", "order-500": "places", "text-sort": "sorted",
	"deaf-search": "Search", "wrong-category": "category", "no-validation": "address", "no-coupon-field": "coupon",
	"script-error": "adds up", "any-password": "password", "raw-key": "places", "undefined-label": "adds up",
	"wrong-row": "removed", "lost-quantity": "adds up", "idle-coupon": "coupon", "unsaved-settings": "Settings",
	"false-cancel": "canceled", "sticky-session": "Signing out", "dead-link": "places|history", "covered-button": "places",

	"renamed-classes": "places", "extra-wrappers": "removed", "moved-search": "Search", "summary-first": "removed|coupon",
	"reordered-fields": "places|Settings", "reordered-products": "adds up", "link-to-button": "places|password|Signing out",
	"icon-buttons": "Search|removed", "account-menu": "Signing out|Settings", "folded-coupon": "coupon",
	"cookie-banner": "places|sold-out", "slow-responses": "coupon", "add-to-bag": "adds up", "log-in": "password|Signing out",
	"secure-checkout": "places", "promo-code": "coupon", "complete-purchase": "address|places", "address-labels": "places",
	"update-profile": "Settings", "friendly-navigation": "places|history|Settings",
}

func TestTheSuiteCatchesBreakagesAndForgivesHarmlessChanges(t *testing.T) {
	model, err := local.Open(t.Context(), local.Options{})
	must(t, err)
	t.Cleanup(func() { model.Close() })
	run := func(t *testing.T, dir, variant string) *qa.Report {
		suite, err := qa.Parse(filepath.Join(dir, "shop.qa.yaml"), examples.ShopSuite)
		must(t, err)
		if !*whole {
			wanted := regexp.MustCompile(meets[variant])
			suite.Cases = slices.DeleteFunc(suite.Cases, func(c qa.Case) bool { return !wanted.MatchString(c.Name) })
		}
		if len(suite.Cases) == 0 {
			t.Fatal("no case meets the change")
		}
		opts := qa.Options{Decider: model, BaseURL: open(t, variant).URL}
		if variant != "" {
			opts.Parallel = 1 // it is the variants that run at once
		}
		report, err := qa.Run(t.Context(), browsertest.Browser(t), suite, opts)
		must(t, err)
		t.Logf("%d of %d passed, %d healed, %d model calls, %.1f s%s", report.Passed, report.Total, len(report.Healed), report.Usage.Calls, report.Seconds, faults(report))
		return report
	}

	recorded := t.TempDir()
	if report := run(t, recorded, ""); report.Passed != report.Total || len(report.Problems) > 0 {
		t.Fatalf("the sound shop does not pass; problems: %q", report.Problems)
	}
	if report := run(t, recorded, ""); report.Passed != report.Total || len(report.Healed) > 0 || report.Usage.Calls > 0 {
		t.Fatal("the sound shop is not replayed without the model")
	}

	// each runs every variant on its own copy of the recordings.
	each := func(name string, variants []Variant, judge func(*testing.T, *qa.Report)) {
		t.Run(name, func(t *testing.T) {
			var running sync.WaitGroup
			slots := make(chan struct{}, atOnce)
			for _, variant := range variants {
				slots <- struct{}{}
				running.Go(func() {
					defer func() { <-slots }()
					t.Run(variant.Name, func(t *testing.T) {
						dir := t.TempDir()
						must(t, os.CopyFS(dir, os.DirFS(recorded)))
						judge(t, run(t, dir, variant.Name))
					})
				})
			}
			running.Wait()
		})
	}
	each("breakages", Breakages, func(t *testing.T, report *qa.Report) {
		if report.Failed == 0 {
			t.Error("no case failed")
		}
	})
	var forgiven, unforgiven atomic.Int32
	each("harmless", HarmlessChanges, func(_ *testing.T, report *qa.Report) {
		if report.Passed == report.Total {
			forgiven.Add(1)
		} else {
			unforgiven.Add(1)
		}
	})
	t.Logf("%d harmless changes pass, and %d do not", forgiven.Load(), unforgiven.Load())
	if int(unforgiven.Load()) > len(HarmlessChanges)-leastForgiven {
		t.Errorf("at least %d must pass", leastForgiven)
	}
}

// faults has a line for each case or sign-in that did not pass.
func faults(report *qa.Report) string {
	var b strings.Builder
	for _, result := range slices.Concat(report.SignIns, report.Cases) {
		if !result.Passed {
			fmt.Fprintf(&b, "\n%s: %s%s", result.Name, result.Failure, result.Error)
		}
	}
	return b.String()
}
