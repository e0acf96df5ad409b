package browser

import "testing"

func TestFormatDate(t *testing.T) {
	for _, c := range []struct{ text, kind, locale, want string }{
		{"2027-03-04", "date", "", "2027-03-04"},
		{"Thursday, the 4th of March 2027", "date", "", "2027-03-04"},
		{"Sept. 4, 2027", "date", "", "2027-09-04"},
		{"3/4/2027", "date", "en-US", "2027-03-04"},
		{"3/4/2027", "date", "fr", "2027-04-03"},
		{"3.4.2027", "date", "", "2027-04-03"},
		{"3/24/2027", "date", "", "2027-03-24"},
		{"3/4/2027", "date", "en", ""},
		{"31 February 2027", "date", "", ""},
		{"noon", "time", "", "12:00"},
		{"9 p.m.", "time", "", "21:00"},
		{"4 March 2027 at 9:05 am", "datetime-local", "", "2027-03-04T09:05"},
		{"2027-03-04T09:05:30", "datetime-local", "", "2027-03-04T09:05:30"},
		{"March 2027", "month", "", "2027-03"},
		{"4 March 2027", "week", "", "2027-W09"},
	} {
		if got, err := formatDate(c.text, c.kind, c.locale); got != c.want || (err != nil) != (c.want == "") {
			t.Errorf("formatDate(%q, %s, %q) = %q, %v", c.text, c.kind, c.locale, got, err)
		}
	}
}
