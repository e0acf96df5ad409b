package local

import (
	"fmt"

	"github.com/turnout/turnout"
)

// A tally counts how a flow fares at threshold 0 and at the default threshold.
type tally struct {
	fitting, topRight, moved, movedRight int
	misfits, stayed                      int
}

func (t *tally) add(label string, a turnout.Answer) {
	count := func(n *int, ok bool) {
		if ok {
			*n++
		}
	}
	to := destination(a, 0.7)
	if label == stay {
		t.misfits++
		count(&t.stayed, to == stay)
		return
	}
	t.fitting++
	count(&t.topRight, a.Choice == label)
	count(&t.moved, to != stay)
	count(&t.movedRight, to == label)
}

func percent(n, of int) float64 { return 100 * float64(n) / float64(max(of, 1)) }

func (t *tally) String() string {
	return fmt.Sprintf("right at 0: %.1f%%, move: %.1f%%, moves right: %.1f%%, misfits stay: %.1f%% of %d",
		percent(t.topRight, t.fitting), percent(t.moved, t.fitting), percent(t.movedRight, t.moved), percent(t.stayed, t.misfits), t.misfits)
}
