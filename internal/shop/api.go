package shop

import (
	"cmp"
	"encoding/json"
	"net/http"
	"strings"
)

// authenticated takes a visit's account from basic authentication alone.
func (s *shop) authenticated(act action) action {
	return func(v *visit) http.Handler {
		email, password, _ := v.BasicAuth()
		if v.account = s.verify(email, password); v.account == nil {
			return tell(http.StatusUnauthorized, "Send an account's email and password as basic authentication.")
		}
		return act(v)
	}
}

func (s *shop) apiCreateAccount(v *visit) http.Handler {
	var wanted struct{ Email, Password, Name string }
	err := json.Unmarshal(v.body, &wanted)
	a := &account{Email: strings.ToLower(wanted.Email), Password: wanted.Password, Name: cmp.Or(wanted.Name, "New customer")}
	switch {
	case err != nil || !fits(a.Email) || !fits(a.Password) || !fits(a.Name):
		return tell(http.StatusUnprocessableEntity, "Send JSON with an email, a password and, if you like, a name.")
	case s.findAccount(a.Email) != nil:
		return tell(http.StatusConflict, "That email already has an account.")
	}
	s.accounts.Add(a.Email, a)
	return tell(http.StatusCreated, "The account has been created.")
}

// apiDeleteAccount also ends the account's sessions. The demo account starts afresh.
func (s *shop) apiDeleteAccount(v *visit) http.Handler {
	for _, id := range s.sessions.Keys() {
		if a, _ := s.sessions.Peek(id); a == v.account {
			s.sessions.Remove(id)
		}
	}
	s.accounts.Remove(v.account.Email)
	if v.account == s.demo {
		s.demo = demoAccount()
	}
	return tell(http.StatusOK, "The account has been deleted.")
}

// A receipt is an order as the API shows it.
type receipt struct {
	Number   string `json:"number"`
	Total    string `json:"total"`
	Canceled bool   `json:"canceled"`
}

func (o *order) receipt() receipt { return receipt{o.Number, o.Total.String(), o.Canceled} }

func (s *shop) apiListOrders(v *visit) http.Handler {
	receipts := make([]receipt, len(v.account.Orders))
	for i, o := range v.account.Orders {
		receipts[i] = o.receipt()
	}
	return asJSON(http.StatusOK, receipts)
}

func (s *shop) apiCreateOrder(v *visit) http.Handler {
	wanted := struct {
		Product  string
		Quantity int
	}{Quantity: 1}
	if err := json.Unmarshal(v.body, &wanted); err != nil {
		return tell(http.StatusUnprocessableEntity, "Send JSON with a product, such as kettle, and a quantity.")
	}
	var c cart
	if refusal := c.add(wanted.Product, wanted.Quantity); refusal != "" {
		return tell(http.StatusUnprocessableEntity, refusal)
	}
	return asJSON(http.StatusCreated, s.book(v.account, c, []string{v.account.Name, "To be collected from the shop"}).receipt())
}
