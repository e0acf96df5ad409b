package shop

import (
	"io"
	"maps"
	"net/http"
	"net/http/cookiejar"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// A visitor uses a shop without a browser.
type visitor struct {
	*testing.T
	client http.Client
	url    string
}

func open(t *testing.T, variant string) *Server {
	t.Helper()
	server, err := Start("", Options{Variant: variant})
	must(t, err)
	t.Cleanup(func() { must(t, server.Close()) })
	return server
}

func newVisitor(t *testing.T, url string) *visitor {
	jar, err := cookiejar.New(nil)
	must(t, err)
	return &visitor{t, http.Client{Jar: jar}, url}
}

// expect sends a method, a path and perhaps a form or JSON, and checks the answer.
func (v *visitor) expect(request string, status int, text string) {
	v.Helper()
	parts := strings.SplitN(request+" ", " ", 3)
	req, err := http.NewRequestWithContext(v.Context(), parts[0], v.url+parts[1], strings.NewReader(strings.TrimSpace(parts[2])))
	must(v.T, err)
	if !strings.HasPrefix(parts[2], "{") {
		req.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	resp, err := v.client.Do(req)
	must(v.T, err)
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	must(v.T, err)
	if resp.StatusCode != status || !strings.Contains(string(body), text) {
		v.Fatalf("%.80s: want %d and %q, got %s:\n%s", request, status, text, resp.Status, body)
	}
}

const demoSignIn = "POST /sign-in email=demo@example.com&password=steep-4-minutes"

func TestEveryListedVariantIsMadeAndNoOther(t *testing.T) {
	for _, kind := range []struct {
		listed []Variant
		made   map[string]change
	}{{Breakages, breakages()}, {HarmlessChanges, harmlessChanges()}} {
		var names []string
		for _, variant := range kind.listed {
			names = append(names, variant.Name)
			if _, err := New(Options{Variant: variant.Name}); err != nil {
				t.Errorf("%s: %v", variant.Name, err)
			}
		}
		slices.Sort(names)
		if diff := cmp.Diff(names, slices.Sorted(maps.Keys(kind.made))); diff != "" {
			t.Error(diff)
		}
	}
}

func TestVisitorsAreKeptApart(t *testing.T) {
	url := open(t, "").URL
	one, other := newVisitor(t, url), newVisitor(t, url)
	one.expect("POST /cart/add product=mug&quantity=2", 200, `"in_cart":2`)
	other.expect("GET /cart", 200, "nothing in it yet")
	one.expect("GET /checkout", 200, `name="next" value="/checkout"`)
	one.expect(demoSignIn+"&next=/checkout", 200, "$41.00")
	one.expect("POST /checkout name=<b>&street=s&city=c&postcode=p", 200, "<div>&lt;b&gt;</div>")

	other.expect(`POST /api/accounts {"email": "Other@example.com", "password": "p"}`, 201, "created")
	other.expect(`POST /api/accounts {"email": "other@example.com", "password": "q"}`, 409, "already")
	other.expect("POST /sign-in email=other@example.com&password=p&next=//example.com", 200, "Hello, New customer")
	other.expect("POST /orders/KC-1001/cancel", 404, "Page not found")
	one.expect("GET /orders/KC-1001", 200, "Being packed")
}

func TestBadInputIsRefused(t *testing.T) {
	v := newVisitor(t, open(t, "").URL)
	v.expect("POST /cart/add product=flask&quantity=1", 422, "not for sale")
	v.expect("POST /cart/add product=mug&quantity=20", 200, "Added 20")
	for _, quantity := range []string{"1", "0", "-1", "many", "99999999999999999999"} {
		v.expect("POST /cart/add product=mug&quantity="+quantity, 422, "from 1 to 20")
	}
	v.expect("POST /cart/quantity product=mug&quantity=21", 422, "from 1 to 20")
	v.expect("POST /cart/coupon code=FREE", 422, "not valid")
	v.expect("POST /cart/coupon code="+strings.Repeat("x", maxBody), 400, "too large")
	v.expect("POST /api/accounts {", 422, "Send JSON")
	v.expect("GET /api/orders", 401, "basic authentication")
}

func TestAnAccountKeepsItsLatestOrdersUntilItIsDeleted(t *testing.T) {
	v := newVisitor(t, strings.Replace(open(t, "").URL, "//", "//demo%40example.com:steep-4-minutes@", 1))
	for range maxOrders + 1 {
		v.expect(`POST /api/orders {"product": "grinder"}`, 201, `"total":"$120.00"`)
	}
	v.expect(demoSignIn, 200, "Hello, Demo customer")
	v.expect("GET /orders/KC-1001", 404, "Page not found")
	v.expect("GET /orders/KC-1002", 200, "Burr Grinder")
	v.expect("DELETE /api/account", 200, "deleted")
	v.expect("GET /orders", 200, "Welcome back")
	v.expect("GET /api/orders", 200, "[]")
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
