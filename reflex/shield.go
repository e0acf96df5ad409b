package reflex

import (
	"cmp"
	"slices"
)

// allowed returns the options that the shield lets through: the safe ones or,
// if there is none, those of least danger.
func (c Controller) allowed(options []Option) []Option {
	isUnsafe := func(o Option) bool { return o.Unsafe }
	if c.NoShield || !slices.ContainsFunc(options, isUnsafe) {
		return options
	}
	if safe := slices.DeleteFunc(slices.Clone(options), isUnsafe); len(safe) > 0 {
		return safe
	}
	least := slices.MinFunc(options, func(a, b Option) int { return cmp.Compare(a.Danger, b.Danger) })
	return slices.DeleteFunc(slices.Clone(options), func(o Option) bool { return cmp.Less(least.Danger, o.Danger) })
}

// shield returns the pick or, if that is not allowed, the allowed option that
// its chooser liked best.
func (c Controller) shield(p Pick, options []Option) Pick {
	allowed := c.allowed(options)
	if len(allowed) == 0 || has(allowed, p.Option) {
		return p
	}
	best := slices.MinFunc(allowed, func(a, b Option) int {
		return cmp.Or(cmp.Compare(p.Probabilities.Of(b.ID), p.Probabilities.Of(a.ID)), cmp.Compare(a.Danger, b.Danger))
	})
	p.Option, p.Vetoed, p.By = best.ID, cmp.Or(p.Vetoed, p.Option), ByShield
	return p
}

// Recheck passes a pick through the shield again, with the options as they are
// now. Call it just before acting, as the world has moved on while the model thought.
func (c Controller) Recheck(p Pick, options []Option) Pick {
	if c.NoShield {
		return p
	}
	checked := c.shield(p, options)
	switch checked.Option {
	case p.Option:
	case p.Vetoed: // the first choice has become the best after all
		checked.Vetoed, checked.Late = p.Option, true
	default:
		checked.Late = p.Vetoed == ""
	}
	return checked
}
