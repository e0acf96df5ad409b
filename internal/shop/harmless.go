package shop

import (
	"fmt"
	"hash/crc32"
	"net/http"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/turnout/turnout/internal/lazy"
)

// lag is what slow-responses adds to each answer.
const lag = 400 * time.Millisecond

// harmlessChanges returns how to make each of [HarmlessChanges].
func harmlessChanges() map[string]change {
	return map[string]change{
		"renamed-classes": adjust(renameClasses),
		"slow-responses":  adjust(slowDown),
		"extra-wrappers": all(
			edit("<main>", "<main><div><div>"), edit("</main>", "</div></div></main>"),
			edit("<button", `<span class="wrapper"><button`), edit("</button>", "</button></span>"),
			edit("<form", `<div class="wrapper"><form`), edit("</form>", "</form></div>"),
		),
		"moved-search":  move(`{{template "search" .}}`, `<nav class="chips"`),
		"summary-first": all(move(`{{template "summary" .}}`, `{{template "lines" .}}`), edit("1fr 22rem", "auto 1fr")),
		"reordered-fields": all(
			move(`{{template "postcode" .}}`, `{{template "recipient" .}}`),
			move(`{{template "city" .}}`, `{{template "street" .}}`),
			move(`{{template "newsletter" .}}`, `{{template "display-name" .}}`),
		),
		"reordered-products": adjust(func(s *shop) {
			s.featured = slices.Clone(s.featured)
			slices.Reverse(s.featured)
		}),
		"link-to-button": all(
			edit(`<a class="primary" href="/checkout">Checkout</a>`, `<form action="/checkout"><button class="primary">Checkout</button></form>`),
			edit(`<a href="/sign-in">Sign in</a>`, `<form action="/sign-in"><button>Sign in</button></form>`),
		),
		"icon-buttons": all(
			edit(`>Remove</button>`, ` aria-label="Remove">{{template "bin-icon"}}</button>`),
			edit(`>Search</button>`, ` aria-label="Search">{{template "lens-icon"}}</button>`),
		),
		"account-menu": edit(`{{template "account-links"}}`,
			`<button popovertarget="menu" aria-haspopup="true">Account</button><div id="menu" popover>{{template "account-links"}}</div>`),
		"folded-coupon": edit(`{{template "coupon" .}}`, `<details><summary>Have a coupon?</summary>{{template "coupon" .}}</details>`),
		"cookie-banner": edit("</body>", `{{template "cookie-banner"}}</body>`),

		"add-to-bag":        reword("Add to cart", "Add to bag"),
		"log-in":            all(reword("Sign in", "Log in"), reword("Sign out", "Log out")),
		"secure-checkout":   edit(">Checkout</a>", ">Continue to secure checkout</a>"),
		"promo-code":        all(reword("Coupon", "Promo code"), reword("Apply", "Redeem")),
		"complete-purchase": reword("Place order", "Complete purchase"),
		"address-labels": all(
			reword("Full name", "Recipient's name"), reword("Street address", "Address line 1"),
			reword("City", "Town or city"), reword("Postcode", "Postal code"),
		),
		"update-profile":      reword("Save changes", "Update profile"),
		"friendly-navigation": all(reword("Orders", "My purchases"), reword("Settings", "Preferences")),
	}
}

var (
	namingAttribute = lazy.Compile(` (?:class|id|for|aria-describedby|aria-labelledby|popovertarget)="[a-z -]+"`)
	selector        = lazy.Compile(`[.#][a-z][a-z-]*`) // the style sheet has no colours in hexadecimal
)

// renameClasses does what a CSS bundler does. Scripts find elements by data attributes.
func renameClasses(s *shop) {
	generated := func(name string) string { return fmt.Sprintf("_%08x", crc32.ChecksumIEEE([]byte(name))) }
	for file, text := range s.sources {
		switch path.Ext(file) {
		case ".html":
			s.sources[file] = namingAttribute.ReplaceAllStringFunc(text, func(attribute string) string {
				key, value, _ := strings.Cut(attribute, "=")
				names := strings.Fields(strings.Trim(value, `"`))
				for i, name := range names {
					names[i] = generated(name)
				}
				return fmt.Sprintf("%s=%q", key, strings.Join(names, " "))
			})
		case ".css":
			s.sources[file] = selector.ReplaceAllStringFunc(text, func(found string) string {
				return found[:1] + generated(found[1:])
			})
		}
	}
}

func slowDown(s *shop) {
	for pattern, sound := range s.actions {
		s.actions[pattern] = func(v *visit) http.Handler {
			answer := sound(v)
			return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				time.Sleep(lag) // here, where the shop is not locked
				answer.ServeHTTP(w, r)
			})
		}
	}
}
