// Package cost estimates what a call to a model cost when its host does not say.
// Such a host is not taken to be free, or a spending cap would never stop it.
package cost

import (
	"cmp"

	"github.com/turnout/turnout"
)

// A Rate is dollars a token.
type Rate float64

// The rates that are assumed of a decision model and of a text model.
const (
	Decision Rate = 0.25e-6
	Text     Rate = 3e-6
)

// uncountedTokens is what a call is taken to hold if the host does not count.
const uncountedTokens = 2000

// Unstated returns the dollars to count beside u.CostUSD: none if that is set.
func (r Rate) Unstated(u turnout.Usage) float64 {
	if u.CostUSD != 0 || u.Calls == 0 {
		return 0
	}
	return float64(r) * float64(cmp.Or(u.InputTokens+u.OutputTokens, uncountedTokens))
}
