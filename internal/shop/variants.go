package shop

// A Variant is the shop with one thing changed, as a release might change it.
type Variant struct {
	Name  string `json:"name"`
	About string `json:"about"`
}

// Breakages are faults that a customer would meet. A good suite fails on each.
var Breakages = []Variant{
	{"dead-button", "Add to cart does nothing"},
	{"wrong-total", "The total leaves out the delivery charge"},
	{"order-500", "Placing an order answers with a server error"},
	{"text-sort", "Prices are sorted as text, so $120 comes before $18"},
	{"deaf-search", "Search ignores the query and lists everything"},
	{"wrong-category", "The category filter shows another category"},
	{"no-validation", "Checkout accepts an empty address"},
	{"no-coupon-field", "The cart has lost its coupon form"},
	{"script-error", "A script throws as the product page loads"},
	{"any-password", "Sign-in accepts any password"},
	{"raw-key", "The Checkout button shows its translation key"},
	{"undefined-label", "The Add to cart button is labelled undefined"},
	{"wrong-row", "Remove takes another line out of the cart"},
	{"lost-quantity", "One item is added, whatever quantity was asked for"},
	{"idle-coupon", "A coupon is accepted but takes nothing off"},
	{"unsaved-settings", "Settings say that they were saved, and are not"},
	{"false-cancel", "Cancelling an order reports success and leaves it open"},
	{"sticky-session", "Signing out leaves the visitor signed in"},
	{"dead-link", "The Orders link leads to a page that does not exist"},
	{"covered-button", "An invisible layer lies over Place order and swallows clicks"},
}

// HarmlessChanges leave the shop working. A good suite still passes on each.
var HarmlessChanges = []Variant{
	{"renamed-classes", "Every class and id has a generated name"},
	{"extra-wrappers", "Controls and page sections are wrapped in more elements"},
	{"moved-search", "The search form moves from the header into the catalogue"},
	{"summary-first", "The cart's summary and Checkout come before its lines"},
	{"reordered-fields", "Checkout and settings ask for their fields in another order"},
	{"reordered-products", "The catalogue features its products in another order"},
	{"link-to-button", "Checkout and Sign in are buttons instead of links"},
	{"icon-buttons", "Remove and Search become icons that keep their names"},
	{"account-menu", "Orders, Settings and Sign out move into an Account menu"},
	{"folded-coupon", "The coupon form is folded away under Have a coupon?"},
	{"cookie-banner", "A cookie banner must be answered before anything else"},
	{"slow-responses", "Every page and request takes 400 ms longer"},
	{"add-to-bag", "Add to cart becomes Add to bag"},
	{"log-in", "Sign in and Sign out become Log in and Log out"},
	{"secure-checkout", "Checkout becomes Continue to secure checkout"},
	{"promo-code", "Coupon and Apply become Promo code and Redeem"},
	{"complete-purchase", "Place order becomes Complete purchase"},
	{"address-labels", "Full name, Street address, City and Postcode become Recipient's name, Address line 1, Town or city and Postal code"},
	{"update-profile", "Save changes becomes Update profile"},
	{"friendly-navigation", "Orders and Settings become My purchases and Preferences"},
}
