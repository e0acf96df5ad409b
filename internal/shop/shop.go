// Package shop is Kettle & Cup, the small shop that `turnout demo` serves so
// that there is something to test. It keeps everything in memory and requests
// nothing from anywhere else.
//
// The shop proper knows nothing of its variants. Each of those edits the pages'
// source or wraps an action, in breakages.go or harmless.go.
package shop

import (
	"embed"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"net/http"
	"path"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// The limits bound the shop's memory to some tens of megabytes. Past them, the
// cart, session or account that was used longest ago is forgotten.
const (
	maxVisitors = 4096
	maxAccounts = 512
	maxOrders   = 50 // an account's latest
	maxBody     = 16 << 10
	maxField    = 200 // bytes of a name or an address line
)

//go:embed pages static
var embedded embed.FS

// Options choose a shop.
type Options struct {
	// Variant names one of [Breakages] or [HarmlessChanges]. Without it, the shop is sound.
	Variant string
}

type shop struct {
	// sources holds the text of each template, script and style sheet, by its path.
	sources  map[string]string
	pages    *template.Template
	actions  map[string]action
	featured []product
	price    func(cart) bill
	cheaper  func(a, b product) int

	// mu is held while an action runs.
	mu        sync.Mutex
	carts     *simplelru.LRU[string, *cart]    // by cookie
	sessions  *simplelru.LRU[string, *account] // by cookie
	accounts  *simplelru.LRU[string, *account] // by email
	demo      *account
	lastOrder int
}

// New returns a shop with no customer but the demo account.
func New(opts Options) (http.Handler, error) {
	s := &shop{featured: products, price: price, cheaper: cheaper, demo: demoAccount(), lastOrder: 1000}
	s.actions = s.routes()
	var errs [4]error
	s.sources, errs[0] = readSources()
	s.carts, errs[1] = simplelru.NewLRU[string, *cart](maxVisitors, nil)
	s.sessions, errs[2] = simplelru.NewLRU[string, *account](maxVisitors, nil)
	s.accounts, errs[3] = simplelru.NewLRU[string, *account](maxAccounts, nil)
	if err := errors.Join(errs[:]...); err != nil {
		return nil, err
	}
	if err := s.vary(opts.Variant); err != nil {
		return nil, err
	}
	return s.handler()
}

func (s *shop) routes() map[string]action {
	return map[string]action{
		"/":                    s.notFound,
		"GET /{$}":             s.showCatalogue,
		"GET /products/{slug}": s.showProduct,

		"GET /cart":            s.showCart,
		"POST /cart/add":       s.addToCart,
		"POST /cart/quantity":  s.setQuantity,
		"POST /cart/remove":    s.removeLine,
		"POST /cart/coupon":    s.applyCoupon,
		"POST /cart/gift-wrap": s.setGiftWrap,

		"GET /sign-in":   s.showSignIn,
		"POST /sign-in":  s.signIn,
		"POST /sign-out": s.signOut,
		"GET /settings":  private(s.showSettings),
		"POST /settings": private(s.saveSettings),

		"GET /checkout":                private(s.showCheckout),
		"POST /checkout":               private(s.placeOrder),
		"GET /orders":                  private(s.showOrders),
		"GET /orders/{number}":         private(s.showOrder),
		"POST /orders/{number}/cancel": private(s.cancelOrder),

		"POST /api/accounts":  s.apiCreateAccount,
		"DELETE /api/account": s.authenticated(s.apiDeleteAccount),
		"GET /api/orders":     s.authenticated(s.apiListOrders),
		"POST /api/orders":    s.authenticated(s.apiCreateOrder),
	}
}

func (s *shop) handler() (http.Handler, error) {
	mux := http.NewServeMux()
	for pattern, act := range s.actions {
		mux.Handle(pattern, s.serve(act))
	}
	s.pages = template.New("")
	for name, text := range s.sources {
		if path.Dir(name) == "static" {
			mux.Handle("GET /"+name, content{http.StatusOK, mediaTypes[path.Ext(name)], []byte(text)})
		} else if _, err := s.pages.New(path.Base(name)).Parse(text); err != nil {
			return nil, fmt.Errorf("the shop's %s: %w", name, err)
		}
	}
	return http.MaxBytesHandler(http.NewCrossOriginProtection().Handler(mux), maxBody), nil
}

func readSources() (map[string]string, error) {
	names, err := fs.Glob(embedded, "*/*")
	if err != nil {
		return nil, err
	}
	sources := make(map[string]string)
	for _, name := range names {
		text, err := embedded.ReadFile(name)
		if err != nil {
			return nil, err
		}
		sources[name] = string(text)
	}
	return sources, nil
}
