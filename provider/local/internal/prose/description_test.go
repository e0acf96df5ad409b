package prose

import (
	"slices"
	"testing"

	"github.com/turnout/turnout"
)

func TestTopics(t *testing.T) {
	for description, want := range map[string][]string{
		"The customer asks where a parcel is.":           {"where a parcel is"},
		"Questions about fees, rates, or limits":         {"fees, rates, or limits", "fees", "rates", "limits"},
		"Lost cards. Not for stolen ones. Broken cards!": {"Lost cards", "Broken cards"},
		"Any payment except refunds.":                    {"Any payment"},
		"The user wants something":                       {"The user wants something"},
		"Version 2.5":                                    {"Version 2.5"},
		" ":                                              nil,
	} {
		if got := Topics(turnout.Option{Description: turnout.Text(description)}); !slices.Equal(got, want) {
			t.Errorf("Topics(%q) = %q, want %q", description, got, want)
		}
	}
}
