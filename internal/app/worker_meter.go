package app

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"sync"
	"time"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/cost"
	"github.com/turnout/turnout/internal/jobs"
	"github.com/turnout/turnout/provider"
)

// DefaultWorkerRate is the requests a minute that Jev takes.
const DefaultWorkerRate = labRequestsAMinute

// sharedMeter holds a worker's requests to the rate and the spending cap that it
// shares with all others. Each request's context has the [taskTab] of its task.
type sharedMeter struct{}

type tabKey struct{}

// Admit implements [provider.Meter].
func (sharedMeter) Admit(ctx context.Context, request provider.Metered) error {
	t := ctx.Value(tabKey{}).(*taskTab)
	if t.timed && !request.Text {
		return nil
	}
	return t.admit(ctx, request.Host)
}

// Charge implements [provider.Meter].
func (sharedMeter) Charge(ctx context.Context, request provider.Metered, usage turnout.Usage) error {
	t, rate := ctx.Value(tabKey{}).(*taskTab), cost.Decision
	if request.Text {
		rate = cost.Text
	}
	t.mu.Lock()
	t.owed += usage.CostUSD + rate.Unstated(usage)
	t.mu.Unlock()
	if t.timed {
		return nil
	}
	return t.settle()
}

// A taskTab is one task's dealings with the rate and the cap.
type taskTab struct {
	task *jobs.Task
	life context.Context // the task's, for what was spent must be counted however its request ended
	gap  time.Duration
	// timed is for a mission, which is judged by how long its decisions take. It calls
	// admit itself, before its clock starts, and settle at its end.
	timed bool
	atCap func()

	mu   sync.Mutex
	owed float64
}

func (w *worker) newTab(ctx context.Context, task *jobs.Task) *taskTab {
	t := &taskTab{task: task, life: ctx, atCap: func() {}}
	if w.Rate > 0 {
		t.gap = time.Minute / time.Duration(w.Rate)
	}
	return t
}

func (t *taskTab) context() context.Context { return context.WithValue(t.life, tabKey{}, t) }

// admit waits for a turn at a host. The cap is checked before the wait, to spare
// that, and after it, as others have spent meanwhile.
func (t *taskTab) admit(ctx context.Context, host string) error {
	err := cmp.Or(t.settle(), t.task.CheckCap(ctx))
	if err == nil && t.gap > 0 {
		err = cmp.Or(t.task.Pace(ctx, host, t.gap), t.task.CheckCap(ctx))
	}
	if errors.Is(err, jobs.ErrSpent) {
		t.atCap()
	}
	return err
}

func (t *taskTab) settle() error {
	t.mu.Lock()
	owed := t.owed
	t.owed = 0
	t.mu.Unlock()
	return t.task.Spend(t.life, owed)
}

// lastName returns the provider that the others of a list hand over to.
func lastName(p *provider.Provider) string { return p.Name()[strings.LastIndex(p.Name(), ",")+1:] }
