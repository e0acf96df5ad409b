package shop

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
)

// The shop's terms.
const (
	maxQuantity      = 20
	deliveryCharge   = cents(5_00)
	freeDeliveryFrom = cents(100_00)
	giftWrapCharge   = cents(4_00)
	couponCode       = "WELCOME10"
	couponPercent    = 10
)

type cart struct {
	Lines    []line
	Coupon   string
	GiftWrap bool
}

type line struct {
	product
	Quantity int
}

func (l line) Amount() cents { return l.Price * cents(l.Quantity) }

func (c *cart) count() (n int) {
	for _, l := range c.Lines {
		n += l.Quantity
	}
	return n
}

func (c *cart) index(slug string) int {
	return slices.IndexFunc(c.Lines, func(l line) bool { return l.Slug == slug })
}

// add puts more of a product in the cart, or says why it cannot.
func (c *cart) add(slug string, quantity int) (refusal string) {
	p, ok := findProduct(slug)
	i := c.index(slug)
	switch {
	case !ok || p.SoldOut:
		return "That product is not for sale."
	case !sellable(quantity), i >= 0 && !sellable(c.Lines[i].Quantity+quantity):
		return quantityRule
	case i >= 0:
		c.Lines[i].Quantity += quantity
	default:
		c.Lines = append(c.Lines, line{p, quantity})
	}
	return ""
}

var quantityRule = "You can buy from 1 to " + strconv.Itoa(maxQuantity) + " of each product."

func sellable(quantity int) bool { return 1 <= quantity && quantity <= maxQuantity }

// quantity returns 0, which is not sellable, for what is not a number.
func (v *visit) quantity() int {
	n, _ := strconv.Atoi(v.field("quantity"))
	return n
}

// A bill is a cart with its sums.
type bill struct {
	cart
	Subtotal, Discount, Wrapping, Delivery, Total cents
}

func price(c cart) bill {
	b := bill{cart: c}
	for _, l := range c.Lines {
		b.Subtotal += l.Amount()
	}
	if c.Coupon != "" {
		b.Discount = b.Subtotal * couponPercent / 100
	}
	if c.GiftWrap {
		b.Wrapping = giftWrapCharge
	}
	if b.Subtotal < freeDeliveryFrom {
		b.Delivery = deliveryCharge
	}
	b.Total = b.Subtotal - b.Discount + b.Wrapping + b.Delivery
	return b
}

func (s *shop) showCart(v *visit) http.Handler { return s.cartPage(v, http.StatusOK, "") }

func (s *shop) cartPage(v *visit, status int, problem string) http.Handler {
	return s.page(v, status, "cart", "Your cart", struct {
		bill
		Problem string
	}{s.price(*v.cart), problem})
}

func (s *shop) addToCart(v *visit) http.Handler {
	slug := v.field("product")
	if refusal := v.cart.add(slug, v.quantity()); refusal != "" {
		return tell(http.StatusUnprocessableEntity, refusal)
	}
	if !s.carts.Contains(v.cookie(cartCookie)) {
		id := rand.Text()
		s.carts.Add(id, v.cart)
		v.setCookie(cartCookie, id)
	}
	added := v.cart.Lines[v.cart.index(slug)]
	return asJSON(http.StatusOK, notice{fmt.Sprintf("Added %d × %s.", v.quantity(), added.Name), v.cart.count()})
}

func (s *shop) setQuantity(v *visit) http.Handler {
	if !sellable(v.quantity()) {
		return s.cartPage(v, http.StatusUnprocessableEntity, quantityRule)
	}
	if i := v.cart.index(v.field("product")); i >= 0 {
		v.cart.Lines[i].Quantity = v.quantity()
	}
	return redirect("/cart")
}

func (s *shop) removeLine(v *visit) http.Handler {
	if i := v.cart.index(v.field("product")); i >= 0 {
		v.cart.Lines = slices.Delete(v.cart.Lines, i, i+1)
	}
	return redirect("/cart")
}

func (s *shop) applyCoupon(v *visit) http.Handler {
	if !strings.EqualFold(v.field("code"), couponCode) {
		return s.cartPage(v, http.StatusUnprocessableEntity, "That code is not valid.")
	}
	v.cart.Coupon = couponCode
	return redirect("/cart")
}

// setGiftWrap answers with the new sums, which the page puts in place of the old.
func (s *shop) setGiftWrap(v *visit) http.Handler {
	v.cart.GiftWrap = v.Form.Has("wrap")
	return s.render(http.StatusOK, "sums", s.price(*v.cart))
}
