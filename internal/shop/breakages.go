package shop

import (
	"cmp"
	"net/http"
	"slices"
	"strings"
)

// breakages returns how to make each of [Breakages].
func breakages() map[string]change {
	return map[string]change{
		"dead-button":     edit(`<button class="primary">Add to cart`, `<button class="primary" type="button">Add to cart`),
		"no-coupon-field": edit(`{{template "coupon" .}}`, ""),
		"script-error":    edit(`<h1>{{.Name}}</h1>`, `<h1>{{.Name}}</h1><script type="module" src="/static/recently-viewed.js"></script>`),
		"raw-key":         edit(`>Checkout</a>`, `>cart.actions.checkout</a>`),
		"undefined-label": reword("Add to cart", "undefined"),
		"dead-link":       edit(`<a href="/orders">`, `<a href="/account/orders">`),
		"covered-button":  edit(`Place order</button>`, `Place order</button><div class="veil"></div>`),

		"wrong-total": misprice(func(b *bill) { b.Total -= b.Delivery }),
		"idle-coupon": misprice(func(b *bill) { b.Total, b.Discount = b.Total+b.Discount, 0 }),
		"text-sort": adjust(func(s *shop) {
			s.cheaper = func(a, b product) int { return strings.Compare(a.Price.String(), b.Price.String()) }
		}),

		"deaf-search":   misread("GET /{$}", func(_ *shop, v *visit) { v.Form.Del("q") }),
		"lost-quantity": misread("POST /cart/add", func(_ *shop, v *visit) { v.Form.Set("quantity", "1") }),
		"wrong-category": misread("GET /{$}", func(_ *shop, v *visit) {
			if i := slices.Index(categories, v.field("category")); i >= 0 {
				v.Form.Set("category", categories[(i+1)%len(categories)])
			}
		}),
		"wrong-row": misread("POST /cart/remove", func(_ *shop, v *visit) {
			if i := v.cart.index(v.field("product")); i >= 0 {
				v.Form.Set("product", v.cart.Lines[(i+1)%len(v.cart.Lines)].Slug)
			}
		}),
		"no-validation": misread("POST /checkout", func(_ *shop, v *visit) {
			for _, field := range addressFields {
				v.Form.Set(field.name, cmp.Or(v.field(field.name), "-"))
			}
		}),
		"any-password": misread("POST /sign-in", func(s *shop, v *visit) {
			if a := s.findAccount(v.field("email")); a != nil {
				v.Form.Set("password", a.Password)
			}
		}),
		"unsaved-settings": misread("POST /settings", func(_ *shop, v *visit) {
			if v.account != nil {
				v.account = new(*v.account)
			}
		}),
		"sticky-session": misread("POST /sign-out", func(_ *shop, v *visit) { v.Header.Del("Cookie") }),

		"order-500": intercept("POST /checkout", func(_ *shop, v *visit, sound action) http.Handler {
			if v.field("street") == "" {
				return sound(v) // validation comes first, and still works
			}
			return plain(http.StatusInternalServerError, "Internal Server Error")
		}),
		"false-cancel": intercept("POST /orders/{number}/cancel", func(_ *shop, v *visit, _ action) http.Handler {
			return redirect("/orders/" + v.PathValue("number") + "?canceled")
		}),
	}
}

func misprice(spoil func(*bill)) change {
	return adjust(func(s *shop) {
		s.price = func(c cart) bill {
			b := price(c)
			spoil(&b)
			return b
		}
	})
}
