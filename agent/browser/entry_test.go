package browser

import "testing"

func TestSameEntry(t *testing.T) {
	for _, c := range []struct {
		typed, held string
		want        bool
	}{
		{"5551234", "(555) 123-4", true}, {"5551234", "+1 555 1234", true}, {"12", "$12.00", true}, {"1,200", "1200", true}, {"ab12", "AB 12", true},
		{"1.5", "15", false}, {"1,5", "15", false}, {"-5", "5", false}, {"1234", "12.34", false}, {"abcdef", "abc", false}, {"a.b1@c.de", "ab1cde", false},
		{"5551234", "555-1234", true},
	} {
		if got := sameEntry(c.typed, c.held); got != c.want {
			t.Errorf("sameEntry(%q, %q) = %v", c.typed, c.held, got)
		}
	}
}
