package shop

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

// cents is an amount of money.
type cents int

func (c cents) String() string { return fmt.Sprintf("$%d.%02d", c/100, c%100) }

type product struct {
	Slug, Name, Category string
	Price                cents
	SoldOut              bool
	About                string
}

var categories = []string{"Coffee", "Tea", "Cups"}

// products are in the order in which they are featured.
var products = []product{
	{"kettle", "Gooseneck Kettle", "Coffee", 64_00, false, "A slow, steady pour from a narrow spout. Holds 0.9 litres and works on every hob."},
	{"teapot", "Cast Iron Teapot", "Tea", 58_00, false, "Enamelled inside, with a steel basket. Keeps four servings hot for an hour."},
	{"grinder", "Burr Grinder", "Coffee", 120_00, false, "Steel burrs and thirty settings, from espresso to cold brew."},
	{"mug", "Stoneware Mug", "Cups", 18_00, false, "Thick walls, a speckled glaze and room for 350 ml."},
	{"dripper", "Ceramic Dripper", "Coffee", 24_00, false, "A ribbed cone that sits on any mug and brews one or two servings."},
	{"caddy", "Tea Caddy", "Tea", 22_00, false, "A double lid keeps light and air away from 200 g of loose leaves."},
	{"carafe", "Glass Carafe", "Coffee", 32_00, false, "Heatproof glass with a cork collar. Serves 600 ml."},
	{"flask", "Travel Flask", "Cups", 36_00, true, "Six hours hot, and no leaks in your bag."},
}

func findProduct(slug string) (product, bool) {
	i := slices.IndexFunc(products, func(p product) bool { return p.Slug == slug })
	if i < 0 {
		return product{}, false
	}
	return products[i], true
}

func (p product) matches(query string) bool {
	for word := range strings.FieldsSeq(strings.ToLower(query)) {
		if !strings.Contains(strings.ToLower(p.Name+" "+p.Category), word) {
			return false
		}
	}
	return true
}

func cheaper(a, b product) int { return cmp.Compare(a.Price, b.Price) }

type listing struct {
	Categories []string
	Products   []product
}

func (s *shop) showCatalogue(v *visit) http.Handler {
	category := v.field("category")
	found := slices.DeleteFunc(slices.Clone(s.featured), func(p product) bool {
		return !p.matches(v.field("q")) || category != "" && p.Category != category
	})
	switch v.field("sort") {
	case "cheapest":
		slices.SortFunc(found, s.cheaper)
	case "dearest":
		slices.SortFunc(found, s.cheaper)
		slices.Reverse(found)
	}
	return s.page(v, http.StatusOK, "catalogue", "Shop", listing{categories, found})
}

func (s *shop) showProduct(v *visit) http.Handler {
	p, ok := findProduct(v.PathValue("slug"))
	if !ok {
		return s.notFound(v)
	}
	return s.page(v, http.StatusOK, "product", p.Name, p)
}
