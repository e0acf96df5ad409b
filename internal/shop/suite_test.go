package shop

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/turnout/turnout/agent/qa"
	"github.com/turnout/turnout/examples"
	"github.com/turnout/turnout/internal/browsertest"
	"github.com/turnout/turnout/provider/local"
)

var whole = flag.Bool("whole", false, "run the whole suite on each variant, and not only the cases that meet its change")

// leastForgiven is how many of the harmless changes must pass.
const leastForgiven = 18

func TestMain(m *testing.M) { browsertest.Main(m) }

// meets names, for each variant, the tags of cases that meet its change. It only
// saves time: under -whole every case runs.
var meets = map[string]string{
	"dead-button": "coupon", "wrong-total": "product", "order-500": "orders", "text-sort": "catalogue",
	"deaf-search": "catalogue", "wrong-category": "catalogue", "no-validation": "checkout", "no-coupon-field": "coupon",
	"script-error": "product", "any-password": "sign-in", "raw-key": "orders", "undefined-label": "coupon",
	"wrong-row": "cart", "lost-quantity": "product", "idle-coupon": "coupon", "unsaved-settings": "settings",
	"false-cancel": "cancel", "sticky-session": "sign-in", "dead-link": "orders", "covered-button": "orders",

	"renamed-classes": "smoke", "extra-wrappers": "smoke", "moved-search": "catalogue", "summary-first": "cart orders",
	"reordered-fields": "orders settings", "reordered-products": "catalogue product", "link-to-button": "orders sign-in",
	"icon-buttons": "catalogue cart", "account-menu": "orders sign-in settings", "folded-coupon": "coupon",
	"cookie-banner": "smoke", "slow-responses": "smoke", "add-to-bag": "cart checkout", "log-in": "sign-in",
	"secure-checkout": "orders", "promo-code": "coupon", "complete-purchase": "checkout", "address-labels": "orders",
	"update-profile": "settings", "friendly-navigation": "orders settings",
}

func TestTheSuiteCatchesBreakagesAndForgivesHarmlessChanges(t *testing.T) {
	model, err := local.Open(t.Context(), local.Options{})
	must(t, err)
	t.Cleanup(func() { model.Close() })
	run := func(t *testing.T, dir, variant string) *qa.Report {
		suite, err := qa.Parse(filepath.Join(dir, "shop.qa.yaml"), examples.ShopSuite)
		must(t, err)
		if !*whole {
			suite, err = suite.Select(qa.Selection{Tags: strings.Fields(meets[variant])})
			must(t, err)
		}
		report, err := qa.Run(t.Context(), browsertest.Browser(t), suite, qa.Options{Decider: model, BaseURL: open(t, variant).URL})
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
			for _, variant := range variants {
				t.Run(variant.Name, func(t *testing.T) {
					t.Parallel()
					dir := t.TempDir()
					must(t, os.CopyFS(dir, os.DirFS(recorded)))
					judge(t, run(t, dir, variant.Name))
				})
			}
		})
	}
	each("breakages", Breakages, func(t *testing.T, report *qa.Report) {
		if report.Failed == 0 {
			t.Error("no case failed")
		}
	})
	unforgiven := make(chan string, len(HarmlessChanges))
	each("harmless", HarmlessChanges, func(t *testing.T, report *qa.Report) {
		if report.Passed != report.Total {
			unforgiven <- t.Name()
		}
	})
	forgiven := len(HarmlessChanges) - len(unforgiven)
	if t.Logf("%d of %d harmless changes pass", forgiven, len(HarmlessChanges)); forgiven < leastForgiven {
		t.Errorf("at least %d must", leastForgiven)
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
