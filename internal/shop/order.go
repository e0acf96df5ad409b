package shop

import (
	"net/http"
	"slices"
	"strconv"
)

type order struct {
	bill
	Number   string
	Address  []string
	Canceled bool
}

// addressFields are in the order of an envelope, each with what to say when it is missing.
var addressFields = []struct{ name, problem string }{
	{"name", "Tell us who the parcel is for."},
	{"street", "Enter the street and number."},
	{"city", "Enter a town or city."},
	{"postcode", "Enter a postcode."},
}

func (s *shop) showCheckout(v *visit) http.Handler { return s.checkoutPage(v, http.StatusOK, nil) }

func (s *shop) checkoutPage(v *visit, status int, problems map[string]string) http.Handler {
	if len(v.cart.Lines) == 0 {
		return redirect("/cart")
	}
	return s.page(v, status, "checkout", "Checkout", struct {
		bill
		Problems map[string]string
	}{s.price(*v.cart), problems})
}

func (s *shop) placeOrder(v *visit) http.Handler {
	var address []string
	problems := make(map[string]string)
	for _, field := range addressFields {
		address = append(address, v.field(field.name))
		if !fits(v.field(field.name)) {
			problems[field.name] = field.problem
		}
	}
	if len(problems) > 0 || len(v.cart.Lines) == 0 {
		return s.checkoutPage(v, http.StatusUnprocessableEntity, problems)
	}
	placed := s.book(v.account, *v.cart, address)
	*v.cart = cart{}
	return redirect("/orders/" + placed.Number + "?placed")
}

func (s *shop) book(a *account, c cart, address []string) *order {
	s.lastOrder++
	o := &order{bill: s.price(c), Number: "KC-" + strconv.Itoa(s.lastOrder), Address: address}
	a.Orders = append([]*order{o}, a.Orders[:min(len(a.Orders), maxOrders-1)]...)
	return o
}

// order returns the visitor's order that the address names, or nil.
func (v *visit) order() *order {
	i := slices.IndexFunc(v.account.Orders, func(o *order) bool { return o.Number == v.PathValue("number") })
	if i < 0 {
		return nil
	}
	return v.account.Orders[i]
}

func (s *shop) showOrders(v *visit) http.Handler {
	return s.page(v, http.StatusOK, "orders", "Orders", v.account.Orders)
}

func (s *shop) showOrder(v *visit) http.Handler {
	o := v.order()
	if o == nil {
		return s.notFound(v)
	}
	return s.page(v, http.StatusOK, "order", "Order "+o.Number, o)
}

func (s *shop) cancelOrder(v *visit) http.Handler {
	o := v.order()
	if o == nil {
		return s.notFound(v)
	}
	o.Canceled = true
	return redirect("/orders/" + o.Number + "?canceled")
}
