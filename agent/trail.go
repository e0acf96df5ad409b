package agent

import "hash/maphash"

const (
	// maxVisits is how often a run may find itself in the very same view. A few
	// visits are a hub page; more are a circle.
	maxVisits = 8
	// maxRepeats is how often one action is offered in the very same view.
	maxRepeats = 2
)

// A trail remembers where a run has been, to keep it from going in circles.
type trail struct {
	here      uint64 // the current view's fingerprint
	url       string
	moved     bool // an action was taken since the last visit
	visits    map[uint64]int
	tried     map[inView]int
	withdrawn map[onPage]bool
	// touched has the names of all targets so far. Any other is allowed without more ado.
	touched map[string]bool
}

// An inView is an action, by its meaning, in the view with a certain fingerprint.
type inView struct {
	view   uint64
	action string
}

// An onPage is an action at an address, which outlasts the page's views.
type onPage struct{ url, action string }

func newTrail() trail {
	return trail{visits: map[uint64]int{}, tried: map[inView]int{}, withdrawn: map[onPage]bool{}, touched: map[string]bool{}}
}

var fingerprintSeed = maphash.MakeSeed()

// visit notes a view, and ends the run if it keeps coming back.
func (t *trail) visit(view View) error {
	t.here, t.url = fingerprint(view), view.URL
	if t.moved {
		t.visits[t.here]++
	}
	if t.moved = false; t.visits[t.here] > maxVisits {
		return end(Stuck, "it is going in circles: it has come back to the same view of %s %d times", view.URL, maxVisits)
	}
	return nil
}

func (t *trail) took(step Step) {
	t.touched[step.Action.Target.Name] = true
	switch key := (inView{t.here, step.Action.meaning()}); {
	case step.Skipped:
		t.withdraw(step)
	case step.Action.Verb == Wait: // patience is not a circle; the budgets bound it
		return
	case step.Worked():
		t.tried[key]++
	default:
		t.tried[key] = maxRepeats
	}
	t.moved = t.moved || step.Action.Verb != Copy && step.Action.Verb != Read
}

func (t *trail) withdraw(step Step) { t.withdrawn[onPage{step.URL, step.Action.meaning()}] = true }

func (t *trail) allows(a Action) bool {
	if !t.touched[a.Target.Name] {
		return true
	}
	meaning := a.meaning()
	return t.tried[inView{t.here, meaning}] < maxRepeats && !t.withdrawn[onPage{t.url, meaning}]
}

// fingerprint is the same for two views that a person could not tell apart.
func fingerprint(view View) uint64 {
	var h maphash.Hash
	h.SetSeed(fingerprintSeed)
	h.WriteString(view.URL)
	h.WriteString(view.Text)
	h.WriteString(view.Dialog)
	for _, c := range view.Controls {
		h.WriteString(c.Name)
		h.WriteString(c.Value)
		for _, state := range c.States {
			if state != Focused {
				h.WriteString(string(state))
			}
		}
	}
	return h.Sum64()
}
